// The shapes of what passes between the page and the renderer. They are those of
// catalog.go, reply.go, inspect.go and share.go.

/** @typedef {Record<string, string[]>} Values settings as they would be typed, by name */
/** @typedef {"message" | "pattern" | "soup" | "paste" | "file"} Tab */
/** @typedef {"pattern" | "picture" | "font" | "recipe" | "rule"} FileKind */

/**
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} [description]
 * @property {string[]} [colors]
 * @property {string} [format]
 * @property {boolean} [hasCanvas]
 * @property {boolean} [isVideo]
 * @property {boolean} [isSilent] a destination that takes no sound, or a video to which this browser can give none
 * @property {string} [greeting]
 * @property {string} [obstacle]
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} help
 * @property {string} group
 * @property {string[]} [needs]
 * @property {Choice[]} [choices]
 * @property {boolean} open
 * @property {boolean} isSwitch
 * @property {boolean} isSource
 * @property {boolean} forCards
 * @property {boolean} repeats
 */

/** @typedef {{settings: Row[], mostUpload: number, mostSeconds: number, inBrowser: boolean}} Catalog */
/** @typedef {{fileName: string, command: string, recipe: string}} Equivalent */
/** @typedef {{width: number, height: number, png: string}} Sketch */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{time: number, generation: number, left: number, top: number, cellSize: number, writings?: {text: string, box: Box}[]}} Still */
/** @typedef {{x: number, y: number, over: boolean, seconds: number, png: string, width?: number, height?: number}} Patch */
/** @typedef {{setting?: string, message: string}} Problem */
/** @typedef {{kind: FileKind, unreadable?: boolean, photograph?: boolean, settings?: Values, leftOut?: string[]}} Finding */
/** @typedef {{settings: Values, files?: {name: string, content: string}[]}} Parcel */

/**
 * @typedef {object} Clip
 * @property {number} width
 * @property {number} height
 * @property {number} frames
 * @property {number} seconds
 * @property {number} fps
 * @property {Record<string, number>} keyTimes
 * @property {string[]} [warnings]
 * @property {string} summary
 * @property {string[]} [notes]
 * @property {boolean} loop
 * @property {boolean} [hexagons]
 * @property {{width: number, height: number, seconds: number}} file
 * @property {Box} stage
 * @property {Still[]} views
 */

/**
 * @typedef {object} Report an event of the renderer, which has one of these
 * @property {Equivalent} [equivalent]
 * @property {Sketch} [sketch]
 * @property {Values} [auto]
 * @property {Clip} [clip]
 * @property {Patch} [patch]
 * @property {string} [sound]
 * @property {string} [piece]
 * @property {string[]} [notes]
 * @property {string} [size]
 * @property {Finding} [finding]
 * @property {Parcel} [parcel]
 * @property {Problem} [problem]
 */

/**
 * @callback Renderer does a job, and yields its events as they come
 * @param {"render" | "inspect" | "share"} job
 * @param {Values} values
 * @param {File[]} files
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Report>}
 */

export {};
