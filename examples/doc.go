// Package examples holds small programs that use the library, and a gallery of
// recipes. Running go generate here renders the gallery again.
package examples

//go:generate go run ../internal/tools/gallery
