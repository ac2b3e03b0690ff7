// Gallery renders each recipe in examples/gallery, and the manual's pictures.
// It runs in the examples folder, as go generate ./examples.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

func main() {
	log.SetFlags(0)
	docs := filepath.Join("..", "docs")
	if err := errors.Join(
		renderRecipes(),
		renderFigures(docs),
		drawPalettes(filepath.Join(docs, "img", "palettes.png")),
		drawCards(filepath.Join(docs, "img", "occasions.png"), 5, 1, occasions()),
		drawCards(filepath.Join(docs, "img", "lights.png"), 4, 0.5, lights()),
		drawCards(filepath.Join(docs, "img", "scripts.png"), 4, 1, scripts()),
	); err != nil {
		log.Fatal(err)
	}
}

func renderRecipes() error {
	recipes, err := filepath.Glob(filepath.Join("gallery", "*.toml"))
	if err != nil || len(recipes) == 0 {
		return errors.New("there are no recipes here; run go generate ./examples")
	}
	for _, recipe := range recipes {
		cmd := exec.Command("go", "run", "../cmd/liferender", "--recipe", recipe, "-o", outputOf(recipe))
		cmd.Stderr = os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("%s: %w", recipe, err)
		}
	}
	return nil
}

// outputOf returns the picture beside a recipe. Only a flag lets a run replace that.
func outputOf(recipe string) string {
	text, _ := os.ReadFile(recipe) // the run reports one that cannot be read
	if name := regexp.MustCompile(`(?m)^output = "(.*)"`).FindSubmatch(text); name != nil {
		return filepath.Join(filepath.Dir(recipe), string(name[1]))
	}
	return strings.TrimSuffix(recipe, "toml") + "gif"
}

// renderFigures runs each command in the manual that is followed by its own picture.
func renderFigures(docs string) error {
	shown := regexp.MustCompile(`(?m)^    liferender((?:.*\\\n)*.*)\n\n!\[.*\]\(img/figures/`)
	pages, err := filepath.Glob(filepath.Join(docs, "*.md"))
	if err != nil {
		return err
	}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			return err
		}
		for _, command := range shown.FindAllSubmatch(text, -1) {
			cmd := exec.Command("sh", "-c", "go run ../../../cmd/liferender"+strings.ReplaceAll(string(command[1]), " examples/", " ../../../examples/"))
			cmd.Dir, cmd.Stderr = filepath.Join(docs, "img", "figures"), os.Stderr
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%s: %w", page, err)
			}
		}
	}
	return nil
}
