package frames_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

// A gun plays a loop of music. With frames.MP4 in place of WAV, it would be in the video.
func ExampleLifeSound() {
	ctx := context.Background()
	gun, err := seeds.Named("gosper-gun")
	if err != nil {
		log.Fatal(err)
	}
	clip, err := frames.Plan(ctx, gun, frames.Options{FPS: 15, Sound: frames.LifeSound(), Formats: []frames.Format{frames.WAV}})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := clip.Encode(ctx, &file, frames.WAV); err != nil {
		log.Fatal(err)
	}
	fmt.Println(clip.Encoding(frames.WAV).Duration, file.Len())
	// Output: 2s 384044
}
