// Serve answers /?text=Hello with a GIF, and streams it as it is rendered:
//
//	go run ./examples/serve 127.0.0.1:8080
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: serve ADDRESS")
	}
	listener, err := net.Listen("tcp", os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/?text=Hello\n", listener.Addr())
	server := http.Server{Handler: http.HandlerFunc(animate), ReadHeaderTimeout: 5 * time.Second}
	log.Fatal(server.Serve(listener))
}

func animate(w http.ResponseWriter, r *http.Request) {
	text := r.FormValue("text")
	if len(text) > 100 {
		http.Error(w, "the text is too long", http.StatusRequestEntityTooLarge)
		return
	}
	seed, err := seeds.Text(text, seeds.TextOptions{})
	if err != nil {
		http.Error(w, err.Error(), status(err))
		return
	}
	// A fixed size and length bound the cost of a request. Plan finds any
	// fault in them while a status can still be sent.
	clip, err := frames.Plan(r.Context(), seed, frames.Options{
		Size: image.Pt(640, 360), Frames: 100, FPS: 12.5, Hold: new(time.Second),
	})
	if err != nil {
		http.Error(w, err.Error(), status(err))
		return
	}
	w.Header().Set("Content-Type", "image/gif")
	// The request's context stops the render if the client leaves.
	if err := clip.Encode(r.Context(), w, frames.GIF); err != nil {
		log.Print(err)
	}
}

func status(err error) int {
	switch {
	case errors.Is(err, frames.ErrTooLarge), errors.Is(err, frames.ErrMemory):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, frames.ErrInput), errors.Is(err, frames.ErrOptions):
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}
