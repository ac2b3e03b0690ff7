package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/seeds"
)

// An Opener opens a file that a request names. If there is none, its error is
// fs.ErrNotExist.
type Opener func(name string) (io.ReadCloser, error)

// OpenFile is the Opener for this machine's files, where "-" is standard input.
func OpenFile(name string) (io.ReadCloser, error) {
	if name == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errFolder
	}
	return os.Open(name)
}

var errFolder = errors.New("is a folder, not a file")

// readFile returns all of a file, or a complaint if it has more than so many bytes.
func readFile(open Opener, name string, most int64, complaint string) ([]byte, error) {
	file, err := open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, most+1))
	if int64(len(data)) > most {
		return nil, errors.New(complaint)
	}
	return data, err
}

// bareSeed returns the seed as its source gives it, unless that is a text.
func (r *Request) bareSeed(open Opener) (*seeds.Seed, error) {
	switch r.Values.Source() {
	case "seed":
		return r.namedSeed(open)
	case "pattern":
		seed, err := seeds.Read(strings.NewReader(r.source), r.readOptions())
		return seed, about("--pattern", err)
	case "soup":
		return seeds.Soup(r.SoupSize, r.Soup)
	case "image":
		return r.imageSeed(open)
	case "hex":
		seed, err := seeds.Hex(r.source)
		return seed, fault.Wrap("hex", err)
	}
	return nil, fault.Errorf("", "there is no seed; give a file, a name such as gosper-gun, --text or --soup, or see --help")
}

// findRules tells r where rule files may be: beside its seed, and in --rule-path.
func (r *Request) findRules(open Opener) error {
	beside := "."
	if r.Values.Has("seed") {
		beside = filepath.Dir(r.source)
	}
	r.World.RuleFiles = &seeds.RuleFiles{Folders: append([]string{beside}, r.rulePath...), Open: open}
	for _, folder := range r.rulePath {
		file, err := open(folder)
		if err == nil {
			file.Close()
		}
		if !errors.Is(err, errFolder) {
			return fault.Errorf("rule-path", "must name a folder, and %s is none", folder)
		}
	}
	return nil
}

func (r *Request) readOptions() seeds.ReadOptions {
	o := seeds.ReadOptions{Rule: r.World.Rule, RuleFiles: r.World.RuleFiles, MaxMemory: r.Options.MaxMemory, Image: r.image}
	o.Image.Compact = r.IsCard()
	return o
}

// namedSeed prefers a file to a built-in pattern of the same name.
func (r *Request) namedSeed(open Opener) (*seeds.Seed, error) {
	file, err := open(r.source)
	if err != nil {
		seed, unnamed := seeds.Named(r.source)
		switch {
		case unnamed == nil:
			return seed, r.checkPicture(seed)
		case !errors.Is(err, fs.ErrNotExist):
			return nil, about(r.source, err)
		case strings.Contains(r.source, "_") && !strings.ContainsAny(r.source, `./\`):
			return nil, about(r.source, unnamed) // perhaps an apgcode that holds no cells
		}
		return nil, fmt.Errorf("%s: no such file or built-in pattern; %s", r.source,
			suggest.Hint(strings.TrimSuffix(r.source, filepath.Ext(r.source)), seeds.Names(), "see liferender list patterns"))
	}
	defer file.Close()
	seed, err := r.readSeed(file)
	if err != nil {
		return nil, about(r.source, err)
	}
	return seed, r.checkPicture(seed)
}

// checkPicture refuses picture settings for a SEED that turned out to be none.
func (r *Request) checkPicture(seed *seeds.Seed) error {
	if r.image != (seeds.ImageOptions{}) && seed.Info().Source != "image" {
		return fault.Errorf("", "--image-width, --threshold, --dither and --invert are for pictures, and %s is a pattern", r.source)
	}
	return nil
}

func (r *Request) imageSeed(open Opener) (*seeds.Seed, error) {
	m, err := r.pictureAt(open, r.source)
	if err != nil {
		return nil, err
	}
	seed, err := seeds.Image(m, r.readOptions().Image)
	return seed, about(r.source, err)
}

func (r *Request) openFont(open Opener) (*seeds.Font, error) {
	const largest, tooLarge = 256 << 20, "is too large for a font"
	f, err := seeds.NamedFont(r.font)
	if err == nil {
		return f, nil
	}
	data, err := readFile(open, r.font, largest, tooLarge)
	face := ""
	if i := strings.LastIndex(r.font, "#"); i > 0 && errors.Is(err, fs.ErrNotExist) {
		face = r.font[i+1:]
		data, err = readFile(open, r.font[:i], largest, tooLarge)
	}
	if errors.Is(err, fs.ErrNotExist) && isFamily(r.font) {
		f, err = seeds.InstalledFont(r.font)
		return f, fault.Wrap("font", err)
	}
	if err == nil {
		f, err = seeds.ParseFontFace(data, face)
	}
	return f, about(r.font, err)
}

// isFamily reports whether a value of --font that is no file may name an installed font.
func isFamily(font string) bool { return !strings.ContainsAny(font, `./\#`) }

// about says which file an error concerns, once.
func about(name string, err error) error {
	var path *fs.PathError
	switch {
	case err == nil || fault.IsUsage(err):
		return err
	case errors.As(err, &path):
		err = path.Err
	}
	if name == "-" {
		name = "standard input"
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Name returns a file name, without extension, that suits the seed.
func (r *Request) Name() string {
	name := cmp.Or(r.card.Text, r.source)
	switch source := r.Values.Source(); {
	case r.shots != nil:
		name = "film"
	case source == "" && r.additions != nil:
		name = strings.TrimSuffix(filepath.Base(r.additions[0].seed), filepath.Ext(r.additions[0].seed))
	case source == "" && r.photo != "":
		name = "card"
	case source == "soup":
		name = source
	case source == "hex" || source == "pattern" || name == "-":
		name = ""
	case source != "text":
		name = strings.TrimSuffix(filepath.Base(name), ".gz")
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return output.SafeName(name)
}
