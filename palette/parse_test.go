package palette

import (
	"image/color"
	"slices"
	"strings"
	"testing"
)

func TestParseColor(t *testing.T) {
	for want, spellings := range map[color.NRGBA][]string{
		fromRGB(0xff6633): {"#f63", "#FF6633", " ff6633 ", "f63", "0xff6633", "#ff6633ff", "#f63f", "rgb(255, 102, 51)", "RGB(255 102 51)",
			"rgb(100%,40%,20%)", "rgba(255, 102, 51, 1)", "rgb(255 102 51 / 100%)", "rgb (254.9,102,51)", "255, 102, 51",
			"hsl(15, 100%, 60%)", "HSL(15deg 100 60)", "hsla(-345°, 100%, 60%, 1)", "hsl(0.04167turn 100% 60% / 100%)", "hsl(0.2618rad 100% 60%)"},
		fromRGB(0x1f7a1f): {"hsl(120, 60%, 30%)", "hsl(533.33grad, 60%, 30%)"},
		fromRGB(0x00008b): {"darkblue", "Dark Blue"},
		fromRGB(0x663399): {"rebeccapurple"},
		{}:                {"transparent", "None", "hsla(9, 9%, 9%, 0)", "#12345600", "rgba(1,2,3,0)"},
	} {
		for _, s := range spellings {
			if got, err := ParseColor(s); got != want || err != nil {
				t.Errorf("%q: got %v, %v, want %v", s, got, err, want)
			}
		}
	}
}

func TestParseReadsLists(t *testing.T) {
	for s, want := range map[string][]color.NRGBA{
		"white, rgb(1, 2, 3),#f00": {white, fromRGB(0x010203), fromRGB(0xff0000)},
		"rgb(1,2,3)":               {fromRGB(0x010203), fromRGB(0x010203)},
		"hsl(0, 100%, 50%),white":  {fromRGB(0xff0000), white},
		"255,136,100":              {fromRGB(0x225555), fromRGB(0x113366), fromRGB(0x110000)},
		"000,fff,":                 {black, white},
		" INK ":                    {fromRGB(0x111111), fromRGB(0x111111)},
	} {
		if got := ramp(parse(t, s).At, len(want)-1); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", s, got, want)
		}
	}
}

func TestParseExplainsMistakes(t *testing.T) {
	for s, want := range map[string]string{
		"": "empty", ",": "empty", "red,,blue": "empty",
		"aurorra": `did you mean "aurora"?`, "watercolor": `did you mean "watercolour"?`, "crimsen": `did you mean "crimson"?`,
		"xyzzy": "one of dusk, ember", "gold,crimsen": `colour "crimsen" is unknown; did you mean "crimson"?`,
		"#12": "3 or 6", "#ggg": "3 or 6", "fffff": "3 or 6", "#+12345": "3 or 6",
		"#ff000080": "partly transparent", "rgba(1,2,3,0.5)": "partly transparent", "red,transparent": "only the background",
		"rgb(1,2)": "three numbers", "rgb(1,2,256)": "0 to 255", "rgb(1,2,nan)": "0 to 255", "rgb(1,2,3": "three numbers",
		"lab(50 0 0)": "use a CSS name", "255,0,0": "write rgb(255,0,0)", "none": "only the background",
		"hsl(0, 101%, 50%)": "two percentages", "hsl(inf, 1%, 1%)": "a hue", "hsl(1red, 1%, 1%)": "a hue", "hsl(0, 9%, 9%, 0.5)": "partly transparent",
		strings.Repeat("x\n", 1000): "unknown palette",
	} {
		_, err := Parse(s)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") || len(err.Error()) > 300 {
			t.Errorf("%.40q: got %v, want a short line with %q", s, err, want)
		}
	}
}
