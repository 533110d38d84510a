/**
 * The shapes that the modules share. The Python beside this folder makes most of them.
 * A cell is its index in reading order.
 */

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {string} cells A symbol for each cell: 0 to 8, H, P, F, *, X or #.
 * @property {number | null} total
 * @property {boolean} [isPlayed] Whether it is a real game, which has a total even if none is known.
 * @property {boolean} [isPart] Whether it goes on beyond the screenshot that it came from.
 */

/**
 * @typedef {object} Position What undo brings back.
 * @property {Board} board A lost board is whole here, also while it is shown before its last move.
 * @property {Board} asRead The board as its source gave it, which tells what the user has changed.
 * @property {number[]} doubtful Cells of a screenshot that the user has yet to look at.
 * @property {number | null} density What odds rest on while there is no total.
 * @property {boolean} byCluesAlone Whether the user would rather have an answer without the total.
 * @property {Source | null} source
 * @property {number | null} move In a game, how many moves are played. Null is its end.
 */

/** @typedef {Record<"odds" | "advice" | "noSpoilers" | "ignoreFlags", boolean>} Switches */

/**
 * @typedef {object} Store
 * @property {Position} position
 * @property {Position[]} past For undo, the oldest first.
 * @property {Position[]} future For redo, the nearest first.
 * @property {Switches} switches
 * @property {Input | null} opening What is being read.
 * @property {Notice | null} notice What was refused last.
 * @property {{to: number | "answer" | "advice" | "move" | "hint"}} attention What the last action was
 *   about. Each new one is brought into view once.
 * @property {Partial<Record<Kind, Reply>>} replies Read them only through view.js.
 * @property {number | null} selected
 * @property {string | null} brush The symbol that a click paints, if it does not just select.
 * @property {Region | null} region The one that the user picked from the list.
 * @property {ReasonStep | null} reasonStep The one that the user picked from a reason.
 * @property {{position: Position, stage: number} | null} hint How much of one was asked for, and
 *   where: 1 is whether a cell is safe, 2 where to look, and 3 why.
 * @property {boolean} picksStart Whether the next click opens a layout elsewhere.
 * @property {boolean} showsScreenshot
 * @property {string | null} saveAs The format in the dialog of Save, while that is open.
 * @property {boolean} isDark
 */

// Files, and how they were read

/** @typedef {{label: string, means: string, value: string}} Choice With no value, the page acts. */
/** @typedef {{text: string, choices: Choice[]}} Remark */
/** @typedef {Remark & {input: Input | null, picture?: Screenshot & {side: string}}} Notice */
/** @typedef {{url: string, width: number, height: number, margin: number}} Screenshot */

/**
 * @typedef {object} Input
 * @property {string} id
 * @property {string} name
 * @property {string} file In base64.
 * @property {number} number Which of its boards, from 1.
 * @property {number} boards How many it holds.
 * @property {string} section A name for that board, which stays if another is split in two.
 * @property {{means: string, value: string, section: string}[]} chosen
 * @property {boolean} [isFirst] Whether the page opened it by itself.
 */

/**
 * @typedef {object} Source
 * @property {Input} input
 * @property {string} format
 * @property {Remark[]} notes
 * @property {object | null} layout
 * @property {boolean} lacksStart
 * @property {boolean} hasMoves
 * @property {Screenshot | null} screenshot
 * @property {number[][]} looks The doubtful cells, with those that look alike together.
 */

/**
 * @typedef {object} Opened
 * @property {Pick<Input, "boards" | "section">} place
 * @property {Board} board
 * @property {number[]} doubtful
 * @property {number | null} move
 * @property {Omit<Source, "input">} source
 */

// Questions and answers

/**
 * @typedef {object} Reply What has come back for a question. The parts of its answer join it.
 * @property {string} key The question.
 * @property {boolean} [isDone]
 * @property {boolean} [compiling]
 * @property {Remark} [failure] Why the question gets no answer.
 * @property {string} [waitsFor] Why it is about to be asked again.
 */

/** @typedef {keyof Answers} Kind */
/** @typedef {{fields: object, reply: Reply}} Question */

/**
 * @typedef {object} Answers
 * @property {Opened} open
 * @property {{verdict: Verdict, evidence: Evidence}} check
 * @property {{lines: string[], cells: number[], chances: string[], percents: number[]}} odds
 * @property {{lines: string[], cells: number[]}} advice
 * @property {Reason} explain
 * @property {Reason} hint
 * @property {{summary: Verdict | null, lines: string[], steps: Step[]}} review
 * @property {Download} picture
 * @property {Download} convert
 */

/** @typedef {Remark & {kind: string, aside?: string}} Verdict */
/** @typedef {{lines: string[], total: string, regions: Region[], marks: Marks}} Evidence */
/** @typedef {{name: string, meaning: string, cells: number[]}} Outline */
/** @typedef {{cells: number[], envelope: number[], name: string | null, remarks: string}} Region */
/** @typedef {{title: string, top: number, left: number, board: Board, marks: Marks}} CloseUp */
/** @typedef {{file: string, text: string | null, suffix: string, notes: string[]}} Download */

/** @typedef {{text: string} & Record<"clues" | "shared" | "safe" | "mines", number[]>} ReasonStep */

/**
 * @typedef {object} Reason A settled cell has steps, and an undetermined one two layouts.
 * @property {string[]} lines
 * @property {ReasonStep[]} steps
 * @property {string[]} remarks
 * @property {number[]} flags Those that count as mines before the first step.
 * @property {Outline[]} outlines The clues of all steps.
 * @property {CloseUp[]} layouts
 */

/**
 * @typedef {object} Marks
 * @property {Record<string, number[]>} looks Later ones cover earlier ones.
 * @property {number[]} shaded
 * @property {Outline[]} outlines
 * @property {number | null} focus The cell that matters most, such as one of a conflict.
 */

/**
 * @typedef {object} Step A board of a reviewed game, and the move that was made on it.
 * @property {number | null} move As in a position.
 * @property {[number, string][]} [changes] In a replay, the cells that differ from the step before.
 * @property {string[]} lines
 * @property {Outline[]} outlines
 * @property {string | null} guess The kind of the move, if it was a guess.
 * @property {boolean} fatal
 */

// What the server tells the page at the start

/** @typedef {{fill: string, stroke: string, width: number, points: [number, number][]}[]} Glyph */

/**
 * @typedef {object} Style
 * @property {number} side Of a cell, in the units of a glyph.
 * @property {string} ink
 * @property {string} shade
 * @property {Record<string, {meaning: string, colour: string, glyph: Glyph, letter: string}>} looks
 * @property {Record<string, string>} symbols The look of each symbol that is no clue.
 * @property {Record<string, Glyph>} outlines
 * @property {{colour: string, ink: string, text: string}[]} heat For each whole percent.
 */

/**
 * @typedef {object} Setup
 * @property {Style} style
 * @property {Record<string, [number, number, number]>} sizes The width, height and total.
 * @property {Record<string, string>} examples
 * @property {Record<string, string>} pictures
 * @property {Record<string, string>} stateFormats
 * @property {Record<string, string>} layoutFormats
 * @property {number} maxCells
 * @property {number} maxFileMb
 */

export {};
