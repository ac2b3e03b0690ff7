package roster

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func filled(text string, t Template, encoding string) (string, error) {
	roster, err := Read(strings.NewReader(text), Query{Needed: t.Columns(), Encoding: encoding})
	if err != nil {
		return "", err
	}
	var all []string
	for _, row := range roster.Rows {
		all = append(all, t.Fill(row.Get))
	}
	return strings.Join(all, "/"), nil
}

func wantNames(t *testing.T, text string, template Template, want string) {
	t.Helper()
	if got, err := filled(text, template, ""); got != want {
		t.Errorf("%.80q: got %.80q, %v; want %q", text, got, err, want)
	}
}

func wantRefusal(t *testing.T, text, encoding, want string) {
	t.Helper()
	if got, err := filled(text, "{name}", encoding); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.80q: got %.80q, %v; want an error with %q", text, got, err, want)
	}
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Name\tTown\r\nZoë\tGent\r\nLee, Al\tYork\r\n")
	for _, text := range []string{
		"```csv\nZoë\n\"Lee, Al\"\n```\n",
		"\n Zoë \r\n\r\n\"Lee, Al\"\r\n\x1a",
		"NAME\nZoë,\nLee, Al\n",
		"Names\rZoë\r\"Lee, Al\"\r",
		"Zoë,,\n,,\n\"Lee, Al\",,\n",
		";Zoë\n;Lee, Al\n",
		"\ufeffid,Name\n1,Zoe\u0308\n,\n2,\"Lee, Al\"\n",
		"id, name\n1, Zoë\n2, \"Lee, Al\"\n",
		"name;town;;\nZoë;Gent, BE;;\n;;;\nLee, Al\n",
		"Our guests;\n\nTown;Name\nGent;Zoë\nTown;Name\nYork;\"Lee,\nAl\"\n",
		"Name\n\nName;Phone\nZoë;555\nLee, Al;556\n",
		"sep=:\nname:town\nZoë:Gent\nLee,\u00a0Al:York\n",
		"| Name | Team |\n|:--|--:|\n| Zoë | X |\n| Lee, Al | Y |\n",
		"name;seats\nZoë;1\n# came late\nLee, Al;2\nTotal;3\n",
		"name;x\nZoë;\ufffd\nLee, Al\n" + strings.Repeat(";\n", 100*mostRows),
		utf16,
	} {
		wantNames(t, text, "{name}", "Zoë/Lee, Al")
	}
	wantNames(t, "\"Ace\" Lee\nJo\n\"Bo\" Doe", "{name}", `"Ace" Lee/Jo/"Bo" Doe`)
	wantNames(t, "name,x\nAl \"Ace\" Lee,1", "{name}", `Al "Ace" Lee`)
}

func TestATableIsNeverAPlainList(t *testing.T) {
	for _, text := range []string{
		"First name,Phone\nAl,555\nJo,556\nBo\n",
		"First name,Phone\nAl,555\nJo\nBo\nCy\nDi\n",
		"First name,Phone\nAl,555,\nJo,556\n",
		"First name, Phone\nAl, 555\nJo, 556\n",
		"First name;Phone\nAl;555\nJo\n",
		"First name\tPhone\nAl\t555\nJo\n",
		"First name | Phone\nAl | 555\nJo\n",
		"Guests\n\nFirst name, Phone\nAl, 555\nJo\n",
	} {
		wantRefusal(t, text, "", "has {First name}, {Phone}")
		if got, err := filled(text, "{first name}", ""); !strings.HasPrefix(got, "Al/Jo") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"Al, 555\nJo, 556\n":                      "make the first line: name",
		"Al, 555\nGuest\nJo\n":                    "line 1 has {Al}, {555}",
		strings.Repeat("Al\n", 30) + "Jo;555\n":   "line 31 has {Jo}, {555}",
		"Al,\n,555\n":                             "all in one column",
		"name\nAl,555\n":                          "line 2: has 2 values",
		"name\nAl\t555\n":                         "line 2: has 2 values",
		"name,phone\nAl,555\nJo;556\n":            "line 3: {name} would be \"Jo;556\"",
		"name,phone\nAl,555\nJo\t556\n":           "several values",
		"\"Al,555\"\n\"Jo,556\"\n":                "several values",
		"name\nAl, al@example.org\n":              "e-mail address",
		"Al <al@example.org>\n":                   "e-mail address",
		"id,name,email\n1,Al,\nJo,jo@example.org": "line 3: {name} would be",
	} {
		wantRefusal(t, text, "", want)
	}
	wantNames(t, "to,email\nJo;jo@example.org\n", "{to}", "")
	wantNames(t, "name,email\nAl,al@example.org\n", "{email}", "al@example.org")
}

func TestTitlesAndHeadersAreNoNames(t *testing.T) {
	for _, above := range []string{
		"Guest\n", "Vorname\n", "First name\n", "Prénom\n", "氏名\n", "Our wedding guest list\n", "To thank:\n", "# Summer\n",
		"Summer 2026\n", "Summer 2026\n\nNames\n", "Summer, 2026\n\nName\n", "Acme\nVorname\n", "Office list\n\n", "Guests\n======\n",
		"# From: Acme, York\n# By: Bo\nGuests\n",
	} {
		wantNames(t, above+"Al\nJo\n", "{name}", "Al/Jo")
	}
	for text, want := range map[string]string{
		"Guests\n- Al\n- Jo\n":           "Al/Jo",
		"1. Al\n2. Jo\n":                 "Al/Jo",
		"Family:\nAl\n\nWork:\nJo\n":     "Al/Jo",
		"| Guest |\n|---|\n| Al |\n":     "Al",
		"Al\n\nJo\n\nBo\n":               "Al/Jo/Bo",
		"Guest 1\nGuest 2\n":             "Guest 1/Guest 2",
		"The Lee family\nJo\n":           "The Lee family/Jo",
		"name\nAl Guest\nJo\n":           "Al Guest/Jo",
		"Guests\nAl Guest\nJo\n":         "Al Guest/Jo",
		"Class of 2025\nClass of 2026\n": "Class of 2025/Class of 2026",
	} {
		wantNames(t, text, "{name}", want)
	}
	for text, want := range map[string]string{
		"Summer\n\nAl\nJo\n":  `line 1, "Summer", may be a title or a name`,
		"Al Guest\nJo\n":      "may be a title or a name",
		"Al\nJo\nName\nZoë\n": "names may be above it",
		"Al\nBo\nGuest\nJo\n": "names may be above it",
	} {
		wantRefusal(t, text, "", want)
	}
}

func TestBlankRowsAreSkippedAndAllListed(t *testing.T) {
	const text = "Party\nname,town,from\nAl,York,Bo\n,Gent,Bo\nJo,,Bo\n,Ulm,\nCy,Rome\n"
	roster, err := Read(strings.NewReader(text), Query{Needed: []string{"name", "town"}, Optional: []string{"from"}})
	if err != nil {
		t.Fatal(err)
	}
	if len(roster.Rows) != 2 || roster.Rows[0].Get("name") != "Al" || roster.Rows[1].Get("name") != "Cy" {
		t.Errorf("got %v", roster.Rows)
	}
	want := []string{
		"skipped, with nothing for {name}: lines 4, 6", "skipped, with nothing for {town}: line 5", "nothing for {from}: line 7",
		`"Party" is not taken for a row: line 1`,
	}
	if got := slices.Concat(roster.Warnings, roster.Notes); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnEncodingIsGivenAndNeverGuessed(t *testing.T) {
	for _, c := range []struct{ encoding, bytes, want string }{
		{"windows-1252", "Zo\xeb", "Zoë"},
		{"cp1250", "Wa\xb3\xeasa", "Wałęsa"},
		{"Windows-1251", "\xde\xeb\xff", "Юля"},
		{"Shift JIS", "\x95\x5c\x8e\x52", "表山"},
		{"MacRoman", "Ren\x8e", "René"},
	} {
		text := "name\rAl\r" + c.bytes + "\r"
		if got, err := filled(text, "{name}", c.encoding); got != "Al/"+c.want {
			t.Errorf("%s: got %q, %v", c.encoding, got, err)
		}
		wantRefusal(t, text, "", "line 3, ")
		wantRefusal(t, text, "utf-8", "save as CSV UTF-8, or give --encoding windows-1252")
	}
	for text, encoding := range map[string]string{"\ufeffZoë": "windows-1252", "\xff\xfeZ\x00o\x00\xeb\x00": "windows-1252", "Z\x00o\x00\xeb\x00": "utf-16le"} {
		if got, err := filled(text, "{name}", encoding); got != "Zoë" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	wantRefusal(t, "\ufeffZoë\nZo\xeb", "", `line 2, "Zo\xeb", is not Unicode`)
	wantRefusal(t, "A\x00l\x00", "", "--encoding utf-16le")
	wantRefusal(t, "Zoë", "windows-1252", "is UTF-8")
	wantRefusal(t, "Al\nZo\xeb", "shift_jis", "line 2, ")
	wantRefusal(t, "Al", "ansi", `--encoding "ansi" is unknown`)
	for _, name := range Encodings() {
		if _, err := encodingOf(name); err != nil {
			t.Error(err)
		}
	}
}

func TestAValueStaysText(t *testing.T) {
	wantNames(t, "First name,n\n{n} \\n %d,=\"007\"\n", "{{{first_name}}} {N}", `{{n} \n %d} 007`)
}

func TestBadListsSayWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no rows",
		"name\n":                           "no rows",
		"Guests\n":                         "no rows",
		"PK\x03\x04":                       "save it as CSV",
		"GIF89a\x00\x01":                   "not text",
		"name,town\n,Gent\n":               "nothing for {name}: line 2",
		"name,town\nLee, Al,York\n":        "line 2: has 3 values",
		"name,Name\nAl,Jo\n":               "two columns",
		"name,town\n\"Al,York\nJo,Gent\n":  "line 2: a quotation mark",
		strings.Repeat("Al\n", mostRows+1): "limit of 10000 rows",
		strings.Repeat("Al,", 1<<20):       "limit of 1 MiB",
	} {
		wantRefusal(t, text, "", want)
	}
	if got, err := filled("Guests\n"+strings.Repeat("A\n", mostRows), "{name}", ""); len(got) != 2*mostRows-1 {
		t.Errorf("a list at the limit: %v", err)
	}
}

func TestRowsAreCountedBeforeTheyTakeMemory(t *testing.T) {
	text := strings.Repeat("A\n", 1_000_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	wantRefusal(t, text, "", "limit of 10000 rows")
	runtime.ReadMemStats(&after)
	if taken := after.TotalAlloc - before.TotalAlloc; taken > 60<<20 {
		t.Errorf("it took %d bytes", taken)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Party 2026\n\nGuests\n- Al\n- \"Lee, Jo\"\n")
	f.Add("sep=;\nname;email\nAl;al@example.org\n# x\n|--|\nTotal;")
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := filled(text, "<{name}>", ""); err == nil && got == "<>" {
			t.Error("a row has no name")
		}
	})
}
