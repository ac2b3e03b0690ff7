//go:build !js

package studio

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/seeds"
)

//go:embed page
var embedded embed.FS

// pageFile returns a file of the page, or one of its small pictures.
func pageFile(name string) ([]byte, error) {
	if draw, ok := thumbnails()[name]; ok {
		return draw()
	}
	if name == "index.html" {
		return []byte(index().html), nil
	}
	return fs.ReadFile(embedded, "page/"+name)
}

// Export writes the page into a folder, as a static site has it. The site also
// needs the worker, which package wasm and its scripts make up.
func Export(folder string) error {
	c := newCatalog(usualLimits())
	c.InBrowser = true
	table, err := json.Marshal(c)
	if err := cmp.Or(err, os.MkdirAll(filepath.Join(folder, "thumbnails"), 0o777)); err != nil {
		return err
	}
	names := slices.Collect(maps.Keys(thumbnails()))
	entries, _ := embedded.ReadDir("page") // it is embedded
	for _, entry := range entries {
		if path.Ext(entry.Name()) != ".css" && entry.Name() != "greeting.js" { // those are in the index
			names = append(names, entry.Name())
		}
	}
	for _, name := range names {
		content, err := pageFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), content, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "settings.json"), table, 0o666)
}

// slowStarters has the generation at which some patterns first show what they are.
var slowStarters = map[string]int64{"langtons-ant": 11_000, "ant-pair": 600, "breeder": 2500, "block-layer": 600, "puffer": 160, "puffer-train": 160}

// thumbnails has, by its path, a way to draw each picture that the page picks from.
var thumbnails = sync.OnceValue(func() map[string]func() ([]byte, error) {
	all := map[string]func() ([]byte, error){}
	add := func(name string, plan func(context.Context) (*frames.Clip, error)) {
		all["thumbnails/"+name] = sync.OnceValues(func() ([]byte, error) {
			var file bytes.Buffer
			clip, err := plan(context.Background())
			if err == nil {
				err = clip.Encode(context.Background(), &file, frames.PNG)
			}
			if err == nil && path.Ext(name) == ".jpg" {
				return asJPEG(file.Bytes())
			}
			return file.Bytes(), err
		})
	}
	still := []frames.Format{frames.PNG}
	for _, occasion := range append(frames.Occasions(), 0) {
		add("card-"+cmp.Or(occasion.String(), "none")+".jpg", func(ctx context.Context) (*frames.Clip, error) {
			card := frames.Card{Text: greeting(occasion.String()), Occasion: occasion}
			return card.Plan(ctx, frames.Options{Size: image.Pt(192, 120), Formats: still})
		})
	}
	for _, name := range seeds.Names() {
		add("seed-"+name+".png", func(ctx context.Context) (*frames.Clip, error) {
			seed, err := seeds.Named(name)
			if err != nil {
				return nil, err
			}
			// By then its cells have ages, and so colours.
			start := cmp.Or(slowStarters[name], 24)
			return frames.Plan(ctx, seed, frames.Options{Start: start, Size: image.Pt(144, 96), Margin: new(1), Trail: new(0), Formats: still})
		})
	}
	return all
})

// asJPEG recodes a PNG. With its gradients, a card then takes a third of the bytes.
func asJPEG(file []byte) ([]byte, error) {
	m, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	var lossy bytes.Buffer
	err = jpeg.Encode(&lossy, m, nil)
	return lossy.Bytes(), err
}
