% ambiguity minizinc 1: 4x3, total 2; a true variable is a mine
% cell 0 3 1
% cell 1 3 2
% cell 2 2 3
% cell 2 3 4
array[1..4] of var 0..1: mine;
constraint mine[1] + mine[2] = 1;
constraint mine[3] = 1;
constraint mine[1] + mine[2] + mine[3] + mine[4] = 2;
constraint mine[3] = 1;
constraint sum(mine) = 2;
solve satisfy;
