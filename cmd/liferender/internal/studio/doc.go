// Package studio is the page on which a look is chosen by eye, and what renders
// for it: a server on this computer, or in a static site a WebAssembly worker.
//
// Neither keeps anything between requests. GET /settings.json describes the settings
// table, from which the page builds its controls. POST /render takes settings as
// they would be typed, and answers with a stream of events: the equivalent
// command, the frames of the preview, and the file. Dropping the connection
// cancels the render. POST /inspect says what a dropped file is, and POST /share
// what a link may carry. The worker gives the same events for the same jobs. All
// these are for the page alone, and change with it.
package studio
