package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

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
