package roster

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func filled(text string, t Template) (string, error) {
	roster, err := Read(strings.NewReader(text), t.Columns())
	if err != nil {
		return "", err
	}
	var all []string
	for _, row := range roster.Rows {
		all = append(all, t.Fill(row.Get))
	}
	return strings.Join(all, "/"), nil
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Name\tTown\r\nZoë\tGent\r\nLee, Al\tYork\r\n")
	for name, text := range map[string]string{
		"plain":          "Zoë\nLee, Al",
		"pasted":         "```csv\nZoë\nLee, Al\n```\n",
		"plain, quoted":  "\n Zoë \r\n\r\n\"Lee, Al\"\r\n",
		"one column":     "NAME\nZoë\nLee, Al\n",
		"another header": "Names\rZoë\rLee, Al\r",
		"empty columns":  "Zoë,,\n,,\n\"Lee, Al\",,\n",
		"commas":         "\ufeffid,Name\n1,Zoe\u0308\n,\n2,\"Lee, Al\"\n",
		"spaced commas":  "id, name\n1, Zoë\n2, \"Lee, Al\"\n",
		"semicolons":     "name;town;;\nZoë;Gent, BE;;\n;;;\nLee, Al\n",
		"a title":        "Our guests;\n\nTown;Name\nGent;Zoë\nTown;Name\nYork;\"Lee,\nAl\"\n",
		"sep=":           "sep=:\nname:town\nZoë:Gent\nLee,\u00a0Al:York\n",
		"Windows-1252":   "name,town\r\nZo\xeb,Gent\r\n\"Lee, Al\",York\r\n\x1a",
		"UTF-16":         utf16,
	} {
		if got, err := filled(text, "{name}"); got != "Zoë/Lee, Al" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	for text, want := range map[string]string{
		"Lee, Al\nDoe, Jo\n":          "Lee, Al/Doe, Jo",
		"\"Ace\" Lee\nJo\n\"Bo\" Doe": `"Ace" Lee/Jo/"Bo" Doe`,
		"name,x\nAl \"Ace\" Lee,1":    `Al "Ace" Lee`,
	} {
		if got, err := filled(text, "{name}"); got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestAValueStaysText(t *testing.T) {
	got, err := filled("First name,n\n{n} \\n %d,=\"007\"\n", "{{{first_name}}} {N}")
	if want := `{{n} \n %d} 007`; got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadListsSayWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "no rows",
		"name\n":                           "no rows",
		"PK\x03\x04":                       "save it as CSV",
		"GIF89a\x00\x01":                   "not text",
		"first,last\nAl,Lee\n":             `no column {name}; line 1 has "first, last"`,
		"name,town\nAl,York\n,Gent\n":      "line 3: has nothing for {name}",
		"name,town\nLee, Al,York\n":        "line 2: has 3 values for 2 columns",
		"name,Name\nAl,Jo\n":               "two columns",
		"name,town\n\"Al,York\nJo,Gent\n":  "line 2: a quotation mark",
		strings.Repeat("Al\n", mostRows+1): "limit",
	} {
		if got, err := filled(text, "{name}"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %.40q, %v", text, got, err)
		}
	}
}
