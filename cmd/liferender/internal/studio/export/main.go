// Export writes the studio's page into a folder. It is a step of internal/tools/site,
// which may not import the command's packages.
package main

import (
	"log"
	"os"

	"github.com/liferender/liferender/cmd/liferender/internal/studio"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: export FOLDER")
	}
	if err := studio.Export(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
