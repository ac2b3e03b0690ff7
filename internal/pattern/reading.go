package pattern

import (
	"time"
	"unicode/utf8"
)

// ReadingTime allows for an unhurried 200 words a minute.
func ReadingTime(text string) time.Duration {
	return 600*time.Millisecond + time.Duration(utf8.RuneCountInString(text))*60*time.Millisecond
}
