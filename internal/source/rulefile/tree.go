package rulefile

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/liferender/liferender/internal/rule/lookup"
)

// treeOrder is that in which a tree reads the cells. With four neighbours it starts at N.
var treeOrder = []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}}

type treeReader struct {
	lookup.Table
	nodes  int // as stated
	levels []int
}

func readTree(s section) (*lookup.Table, error) {
	var t treeReader
	for number, line := range s.lines() {
		if err := t.read(line); err != nil {
			return nil, atLine(number, err)
		}
	}
	switch n := len(t.levels); {
	case n == 0 || n != t.nodes:
		return nil, fmt.Errorf("the tree has %d nodes, but num_nodes is %d; check that the file was copied whole", n, t.nodes)
	case t.levels[n-1] != len(t.Cells):
		return nil, fmt.Errorf("the last node of the tree is its root, and must have level %d", len(t.Cells))
	}
	t.Root = uint32(len(t.Tree) - t.States)
	return &t.Table, nil
}

func (t *treeReader) read(line string) (err error) {
	setting, value, isSetting := strings.Cut(line, "=")
	switch setting, value = strings.TrimSpace(setting), strings.TrimSpace(value); {
	case !isSetting:
		return t.addNode(strings.Fields(line))
	case t.levels != nil:
		return errors.New("the settings of a tree must come before its nodes")
	case setting == "num_states":
		t.States, err = number(setting, value, 2, 256)
	case setting == "num_nodes":
		t.nodes, err = number(setting, value, 1, longestFile)
	case setting != "num_neighbors":
		return fmt.Errorf("unexpected %.30q; a tree has num_states, num_neighbors and num_nodes", setting)
	case value == "4":
		t.Cells = treeOrder[4:]
	case value == "8":
		t.Cells = treeOrder
	default:
		return fmt.Errorf("num_neighbors must be 4 or 8, not %.20q", value)
	}
	return err
}

func (t *treeReader) addNode(words []string) error {
	if t.States == 0 || t.Cells == nil {
		return errors.New("a tree starts with num_states, num_neighbors and num_nodes")
	}
	if len(words) != 1+t.States {
		return fmt.Errorf("a node takes its level and %d numbers, not %d", t.States, len(words)-1)
	}
	level, err := number("a node's level", words[0], 1, len(t.Cells))
	if err != nil {
		return err
	}
	for _, word := range words[1:] {
		switch n, err := strconv.Atoi(word); {
		case level == 1 && (err != nil || n < 0 || n >= t.States):
			return fmt.Errorf("%.20q is not one of the %d states", word, t.States)
		case level == 1:
			t.Tree = append(t.Tree, uint32(n))
		case err != nil || n < 0 || n >= len(t.levels) || t.levels[n] != level-1:
			return fmt.Errorf("%.20q is not an earlier node of level %d", word, level-1)
		default:
			t.Tree = append(t.Tree, uint32(n*t.States))
		}
	}
	t.levels = append(t.levels, level)
	return nil
}
