// The page's own words for settings, their values and the renderer's messages,
// which are written for the command line.

/** @type {Record<string, [label: string, example?: string, hint?: string]>} */
const settings = {
  seed: ["Pattern"], pattern: ["Pasted pattern"], text: ["Message"], soup: ["Soup size"], hex: ["Hexadecimal bits"],
  image: ["Picture"], "image-width": ["Detail"], threshold: ["Threshold"], dither: ["Shades"], invert: ["Invert"],
  style: ["Style"], occasion: ["Occasion"], from: ["Signed"], then: ["Further messages"], light: ["Light"],
  note: ["Note"], logo: ["Logo"], photo: ["Photograph"],
  "random-seed": ["Shuffle number"], density: ["Density"], symmetry: ["Symmetry"],
  palette: ["Palette"], background: ["Background"], font: ["Font"], shape: ["Cell shape"], glow: ["Glow"], trail: ["Trail"],
  fps: ["Speed"], for: ["Made for"], size: ["Canvas"], format: ["Format"],
  "font-size": ["Letter height", "12", "In cells, from 5 to 500"],
  align: ["Alignment", "", "How the lines of the message line up"],
  "text-width": ["Line width", "120", "Lines wrap at so many cells"],
  flip: ["Flip", "", "Mirrors the seed"],
  turn: ["Turn", "90", "Clockwise, in degrees: by 90s, or on hexagons by 60s"],
  add: ["Added patterns", "eater at 40,26", "A pattern and its place, and then perhaps: after 30, flip x, turn 90, color gold"],
  rule: ["Rule", "highlife", "A name, or a rule such as B36/S23; or drop a Golly rule file"],
  board: ["Board", "160x90", "A bounded world, in cells; without one there are no edges"],
  wrap: ["Wrap", "", "Joins the opposite edges of the board"],
  at: ["Position", "10,5", "Where the top left of the seed goes"],
  start: ["First generation", "100"],
  until: ["Last generation", "1000"],
  key: ["Keys", "2s gen 100 view 0,0,48x27", "A time, with the generation and the view that it shows; the clip ends on the last"],
  frames: ["Frames", "120", "How many generations are shown"],
  duration: ["Duration", "10s", "The length of the whole, also as 2 minutes or 1:30"],
  step: ["Step", "2", "Generations from one frame to the next"],
  hold: ["Opening pause", "2s", "How long the first frame stays"],
  "hold-end": ["Closing pause", "2s", "How long the last frame stays"],
  ramp: ["Slow start", "3s", "The time that it takes to reach full speed"],
  tween: ["Blended frames", "3", "Between one generation and the next, up to 60"],
  loop: ["Seamless loop", "", "Exactly one period, if the pattern has one"],
  endless: ["Endless loop", "", "Stays lively, and ends where it began"],
  reverse: ["Backwards"],
  bounce: ["There and back", "", "Plays forwards, then backwards"],
  plays: ["Plays", "1", "How often it plays; 0 is for ever"],
  cell: ["Cell size", "8", "In pixels, with the gap"],
  view: ["View", "-20,-10,80x45", "The top left cell, then width and height"],
  margin: ["Margin", "4", "Cells of space around the subject"],
  camera: ["Camera", "", "Frames the action, shows all that ever lives, follows it, or pulls back from a few cells"],
  "color-by": ["Colour by", "", "A cell's age, its parents' colours, its next state, or how often it has changed"],
  title: ["Titles", "Hello at top", "Words over the picture, and then perhaps: at top, bottom, left or right; during 1s..3s"],
  ink: ["Colour of words", "gold", "One flat colour, for a card's words or a title"],
  "max-age": ["Oldest age", "32", "The age that gets the palette's last colour"],
  "age-scale": ["Age scale", "", "How ages spread over the colours"],
  gap: ["Gap", "1", "Pixels between cells"],
  grid: ["Grid", "", "Lines between cells"],
  caption: ["Caption", "A glider gun", "Text in a bar below the cells"],
  counter: ["Counter", "", "The generation and the population, in that bar"],
  counts: ["Neighbour counts", "", "Written in each cell"],
  rulers: ["Rulers", "", "Coordinates along the top and the left"],
  label: ["Labels", "eater at 40,26", "A text and its cell; or click a cell in the preview"],
  panel: ["Panels", "--rule highlife", "Worlds side by side, each with its own settings as the command line writes them"],
  shot: ["Shots", "acorn --duration 5s", "The stretches of a film, each with its own settings as the command line writes them"],
  transition: ["Transition", "life 2s", "Into each shot: cut, fade or life, and then perhaps its length"],
  graph: ["Graph", "", "Of the population, in that bar"],
  strip: ["Strip", "", "The frames side by side in one still"],
  columns: ["Columns", "3", "Of a strip or of panels"],
  "max-size": ["Largest file", "8MB", "Detail is given up until the file fits"],
  sound: ["Sound", "", "Music that the cells play, in MP4 and WebM"],
  quality: ["Quality", "70", "Of video, from 1 for the smallest file to 100"],
  engine: ["Engine", "", "What runs the cells; it never changes which of them live"],
};

/** The names that are not just their value with a capital. */
const names = new Map(Object.entries({
  lwss: "LWSS", mwss: "MWSS", hwss: "HWSS", "r-pentomino": "R-pentomino", "b-heptomino": "B-heptomino", "sir-robin": "Sir Robin",
  "langtons-ant": "Langton's ant", "wireworld-xor": "Wireworld XOR", "brians-brain": "Brian's Brain",
  github: "GitHub", youtube: "YouTube", linkedin: "LinkedIn", tiktok: "TikTok", whatsapp: "WhatsApp", "whatsapp-sticker": "WhatsApp sticker",
  "new-year": "New Year", "lunar-new-year": "Lunar New Year",
  gif: "GIF", webp: "WebP", apng: "APNG", mp4: "MP4", webm: "WebM", hash: "HashLife", true: "On", false: "Off",
}));

/** @type {Record<string, Record<string, [name: string, hint?: string]>>} */
const choices = {
  symmetry: {
    none: ["None", "Every cell is random"],
    mirror: ["Mirror", "The right half reflects the left"],
    mirror2: ["Two mirrors", "Left reflects right, and top reflects bottom"],
    rotate2: ["Half turn", "The same when it is turned upside down"],
    rotate4: ["Quarter turn", "The same after each quarter turn, like a pinwheel; the soup must be square"],
    all: ["Kaleidoscope", "Mirrors and quarter turns together; the soup must be square"],
    rotate6: ["Sixth turn", "The same after each sixth of a turn, on hexagons"],
    mirror6: ["Snowflake", "Mirrors and sixth turns together, on hexagons"],
  },
  style: { auto: ["Auto", "Photo if there is one, or the occasion's own style, or else Write"] },
  light: { type: ["Sharp type", "Cells light up the letters around them"] },
  font: {
    "serif-italic": ["Serif italic", "Latin Modern Italic: a flowing book face, for Latin letters"],
    "serif-bold": ["Serif bold", "Latin Modern Bold: for display, in Latin letters"],
    "serif-bold-italic": ["Serif bold italic", "Latin Modern Bold Italic: for display, in Latin letters"],
  },
  flip: { "": ["None"], x: ["Left to right"], y: ["Top to bottom"] },
  align: { center: ["Centre"] },
  "age-scale": { log: ["Logarithmic"] },
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name such as gosper-gun */
export const titled = (name) => names.get(name) ?? capitalised(name.replaceAll("-", " "));

/** @param {string} setting */
export const labelOf = (setting) => settings[setting]?.[0] ?? titled(setting);

/** @param {string} setting */
export const exampleOf = (setting) => (settings[setting]?.[1] ? `Such as ${settings[setting][1]}` : "");

/** @param {{name: string, help: string}} row */
export const hintOf = ({ name, help }) => (name in settings ? settings[name][2] ?? "" : plain(help));

/** @type {(setting: string, value: string) => string} */
export const nameOf = (setting, value) => choices[setting]?.[value]?.[0] ?? titled(value);

/** @type {(setting: string, value: string) => string | undefined} */
export const meaningOf = (setting, value) => choices[setting]?.[value]?.[1];

/** @param {string[]} settings of a link or a recipe */
export const leftOutOf = (settings) => (settings.length > 0 ? `Left out, as the studio does not have it: ${settings.slice(0, 5).map(labelOf).join(", ").slice(0, 200)}.` : "");

/** @param {number} seconds */
export function timeOf(seconds) {
  const whole = Math.round(seconds);
  return seconds < 60 ? `${Number(seconds.toFixed(2))} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`.replace(" 0 s", "");
}

/** @type {[RegExp, string][]} What only the command line can do, and what to say instead. */
const rewordings = [
  [/([^: ][^:]*): (?:file does not exist|no such file or built-in pattern; see.*)$/, "“$1” is not here; drop the file on the page"],
  [/; raise --max-memory.*|, the most that --max-memory allows.*/, "; ask for less"],
  [/,? or use the command line|; save its seed with.*|; see --help/, ""],
  [/, too long for a command/, ", which is too long to paste"],
  [/(?:--rule: )?(rule ".*?"): unknown, and there is no (\S+) in .*, or else: /, "$1 is unknown; drop $2 on the page, or "],
  [/^(\S.*) is no colour, and there is no such file/, "“$1” is not here; drop the file on the page"],
  [/; as a macrocell .*/, ""],
  [/(; it takes .*?)(?:, (?:mov|png))+$/, "$1"],
  [/add --board WxH/, "give --board a size"],
  [/,? (?:from|see) "?liferender list (\w+)"?/, " from the $1 here"],
  [/or write WebM or MOV/, "or GIF, WebP or APNG"],
  [/write \.(?:mp4|webm) or \.webp instead.*|write \.webp or \.apng instead.*/, "choose WebP instead"],
  [/ is only for the command line;.*/, " is not one that the studio makes"],
  [/, the name of an installed font, or a font file/, ", or drop a font file on the page"],
  [/the flags (leave|of)/, "the settings $1"],
  [/^(.*)no built-in or installed font has (.*?); (?:install|leave it out).*/s, "$1no font here has $2; drop a font file that has it on the page"],
];

/**
 * Rewords a message of the renderer. What is in quotes is the user's own.
 * @param {string} message
 */
export function plain(message) {
  const reworded = rewordings.reduce((text, [from, to]) => text.replace(from, to), message);
  const flagOrName = /"(?:[^"\\]|\\.)*"|“[^”]*”|--([a-z][a-z-]*)|(?<![\w.-])(gif|webp|apng|mp4|webm|github|youtube|linkedin|instagram|tiktok|whatsapp|(?:mirror|rotate)\d|\w+-(?:emoji|sticker))(?![\w.-])/g;
  const text = reworded.replace(flagOrName, (whole, flag, name, at) => {
    if (flag) return at === 0 ? labelOf(flag) : `“${labelOf(flag)}”`;
    return name ? nameOf("symmetry", name) : whole;
  });
  return /^\S+\.\w/.test(text) ? text : capitalised(text); // a file's name stays as it is
}
