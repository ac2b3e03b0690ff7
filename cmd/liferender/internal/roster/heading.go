package roster

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// This file tells the lines of a list that are not names.

// The words of which a header over names is made: at least one noun, and any fillers.
var (
	nouns = wordSet(`name names firstname lastname fullname forename forenames surname surnames nickname
		guest guests invitee invitees attendee attendees participant participants recipient recipients addressee
		person people friend friends contact contacts customer customers client clients member members donor donors
		employee employees staff colleague colleagues student students pupil pupils volunteer volunteers list guestlist roster
		vorname vornamen nachname namen gast gäste gästeliste namensliste teilnehmer empfänger kunde kunden mitarbeiter liste
		nom noms prénom prénoms prenom invité invités destinataire destinataires
		nombre nombres apellido apellidos invitado invitados nome nomes nomi cognome ospite ospiti invitati convidado convidados lista
		naam voornaam achternaam gasten namn förnamn navn fornavn nimi etunimi
		imię imiona nazwisko gość goście jméno jména meno ime név keresztnév nume prenume isim adı nama tên
		имя имена фамилия фио гость гости список όνομα ονοματεπώνυμο שם الاسم اسم नाम ชื่อ 名前 氏名 お名前 姓名 名字 이름 성명`)
	fillers = wordSet(`first last full given family middle display preferred our my the of and s all
		christmas xmas holiday wedding birthday party card cards mailing invitation
		et de des y e en und i и completo complet`)
	totals = wordSet(`total totals grandtotal subtotal gesamt summe totaal totale итого 合計 合计`)

	// marked finds what names lack: a year, a colon at the end, or the mark of a comment.
	marked = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(19|20)\d\d\b|:$|^#+ `) })
	bullet = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([-*•–]|\d+[.)]) `) })
)

// wordSet returns a function that reports whether a word is one of some.
func wordSet(all string) func(word string) bool {
	set := sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(all)) })
	return func(word string) bool {
		_, found := slices.BinarySearch(set(), word)
		return found
	}
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) })
}

func hasNoun(text string) bool { return slices.ContainsFunc(words(text), nouns) }

// isHeader reports whether a line is like "Guest", "First name" or "Our wedding list".
func (r record) isHeader() bool {
	return !r.isWide() && hasNoun(r.text()) && !slices.ContainsFunc(words(r.text()), func(w string) bool { return !nouns(w) && !fillers(w) })
}

// isComment reports whether a line is like "# Exported today".
func (r record) isComment() bool {
	return strings.HasPrefix(strings.TrimLeft(r.raw, "#"), " ") && r.raw[0] == '#'
}

// isAside reports whether a line among the rows is a comment, a subheading or a total.
func (r record) isAside() bool {
	return r.isComment() || !r.isWide() && strings.HasSuffix(r.text(), ":") || totals(fold(r.values()[0]))
}

// countHeadings returns the number of titles and headers at the top of a plain list.
// The error is for a line that may as well be a name.
func countHeadings(records []record) (count int, doubt error) {
	top := records[:min(len(records), mostTitleLines)]
	if i := slices.IndexFunc(top, record.isHeader); i >= 0 && !slices.ContainsFunc(top[:i], isRowOfTable) {
		count, doubt = i+1, checkTitles(top[:i], top[i])
	}
	for ; doubt == nil && count < len(top)-1; count++ {
		r, next := top[count], top[count+1]
		// What the next line has too, as in "Guest 1" and "Guest 2", is no sign of a title.
		unlikeNext := func(has func(string) bool) bool { return has(r.text()) && !has(next.text()) }
		alone := count == 0 && next.apart && count+2 < len(top) && !top[count+2].apart
		switch {
		case r.isComment() || r.isHeader():
		case r.isWide() || count > 0 && top[count-1].isHeader() && !r.apart:
			return count, nil
		case unlikeNext(marked().MatchString) || unlikeNext(hasNoun) && next.apart:
		case unlikeNext(hasNoun) || alone:
			return count, fmt.Errorf("line %d, %.60q, may be a title or a name; put a line that says name right above the first name", r.line, r.text())
		default:
			return count, nil
		}
	}
	return count, doubt
}

func isRowOfTable(r record) bool {
	return r.isWide() && !r.isComment() && !marked().MatchString(r.text())
}

// checkTitles refuses to pass over several lines that could be names, as where a
// header was sorted in among them.
func checkTitles(titles []record, header record) error {
	unmarked := slices.DeleteFunc(slices.Clone(titles), func(r record) bool { return marked().MatchString(r.text()) || hasNoun(r.text()) })
	if len(unmarked) < 2 {
		return nil
	}
	return fmt.Errorf("line %d, %.60q, reads as a header, but names may be above it, from line %d on; delete any titles, and make the first line: name",
		header.line, header.text(), unmarked[0].line)
}

// stripBullets takes away the marks or numbers of a list, if every line has one.
func stripBullets(records []record) {
	if slices.ContainsFunc(records, func(r record) bool { return !bullet().MatchString(r.fields[0]) && !r.isAside() }) {
		return
	}
	for _, r := range records {
		r.fields[0] = bullet().ReplaceAllString(r.fields[0], "")
	}
}
