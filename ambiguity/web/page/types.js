/**
 * The shapes that the modules share. reports/page*.py and render/marks.py make most of them.
 * A cell is its index in reading order.
 */

/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {string} cells A symbol for each cell: 0 to 8, H, F, *, X or #.
 * @property {number | null} total
 */

/**
 * @typedef {object} Position What undo brings back.
 * @property {Board} board
 * @property {number[]} doubtful Cells of a screenshot that the user has yet to look at.
 * @property {Source | null} source
 * @property {Moment | null} moment Where the board is in a reviewed game, if it is in one.
 */

/**
 * @typedef {object} Moment
 * @property {number | null} step Null until the review says where to start.
 * @property {Board | null} lost The lost board under review, unless the source has the moves.
 */

/** @typedef {Record<"odds" | "advice" | "noSpoilers" | "ignoreFlags", boolean>} Switches */

// Files, and how they were read

/** @typedef {{means: string, value: string}} Chosen */
/** @typedef {{name: string, file: string, chosen: Chosen[]}} Input Its file is in base64. */
/** @typedef {{text: string, choices: Choice[], likely?: boolean}} Remark */
/** @typedef {{url: string, width: number, height: number, margin: number}} Screenshot */
/** @typedef {{input: Input | null, remark: Remark}} Notice */

/**
 * @typedef {object} Choice
 * @property {"buttons" | "number" | "cell"} control
 * @property {string} label
 * @property {string} means
 * @property {{value: string, label: string}[]} options
 */

/**
 * @typedef {object} Source
 * @property {Input} input
 * @property {string} format
 * @property {Remark[]} notes
 * @property {Remark[]} alternatives
 * @property {object | null} layout
 * @property {boolean} lacksStart
 * @property {boolean} hasMoves
 * @property {Screenshot | null} screenshot
 */

// Answers

/** @typedef {{name: string, meaning: string, cells: number[]}} Outline */
/** @typedef {{cells: number[], envelope: number[], name: string | null, remarks: string}} Region */
/** @typedef {{lines: string[], cells: number[], chances: string[], percents: number[]}} Odds */
/** @typedef {{title: string, top: number, left: number, board: Board, marks: Marks}} CloseUp */
/** @typedef {{lines: string[], marks: Marks | null, layouts: CloseUp[]}} Why */
/** @typedef {{file: string, text: string | null, suffix: string, notes: string[]}} Download */

/**
 * @typedef {object} Marks
 * @property {Record<string, number[]>} looks Later ones cover earlier ones.
 * @property {number[]} shaded
 * @property {Outline[]} outlines
 * @property {number | null} focus The cell that matters most, such as one of a conflict.
 */

/**
 * @typedef {object} Answer Its parts arrive one by one.
 * @property {Board} board The one that it is about.
 * @property {{kind: string, sentence: string}} [verdict]
 * @property {{lines: string[], total: string, regions: Region[], marks: Marks}} [evidence]
 * @property {Odds} [odds]
 * @property {{lines: string[], cells: number[]}} [advice]
 * @property {Remark} [failure]
 */

/**
 * @typedef {object} Step A board of a reviewed game, and the move that was made on it.
 * @property {[number, string][]} changes The cells that differ from the step before.
 * @property {string[]} lines
 * @property {Outline[]} outlines
 * @property {string | null} guess The kind of the move, if it was a guess.
 * @property {boolean} fatal
 */

/** @typedef {{lines: string[], blank: Board | null, steps: Step[], start: number}} Review */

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
 * @property {Record<string, string>} pictures
 * @property {Record<string, string>} stateFormats
 * @property {Record<string, string>} layoutFormats
 * @property {number} maxCells
 * @property {number} maxFileMb
 */

export {};
