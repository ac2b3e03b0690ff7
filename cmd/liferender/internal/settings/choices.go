package settings

import (
	"fmt"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/source/font"
)

// choice completes a setting that takes the name of one of the values.
func choice[T fmt.Stringer](s Setting, set setter, values ...T) Setting {
	var names []string
	for _, v := range values {
		names = append(names, v.String())
	}
	s.Arg, s.Choices, s.set = strings.Join(names, "|"), func() []string { return names }, set
	return s
}

func fontNames() []string {
	var all []string
	for _, f := range font.Builtin() {
		all = append(all, f.Name)
	}
	return all
}

func ruleNames() []string {
	var all []string
	for _, r := range rule.Named() {
		all = append(all, r.Name)
	}
	return all
}

func targetNames() []string {
	var all []string
	for _, t := range frames.Targets() {
		all = append(all, t.String())
	}
	return all
}

func occasionNames() []string {
	var all []string
	for _, o := range frames.Occasions() {
		all = append(all, o.String())
	}
	return all
}
