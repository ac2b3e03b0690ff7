package linebreak

import (
	"strings"
	"testing"
	"unicode"
)

// Each text shows its breaks: ‖ is a pause, | mid-phrase, ¦ tight and ⁞ a last resort.
func TestCosts(t *testing.T) {
	signs := map[Cost]string{Pause: "‖", MidPhrase: "|", Tight: "¦", LastResort: "⁞"}
	for _, want := range []string{
		"Merry| Christmas,‖ 李明!",
		"Dear| Anne-Marie,‖ Dr.¦ Li| &| J.¦ Doe",
		"Bonne| année !‖ « Oui »",
		"- Ana",
		"a\u00a0b|  c|\u200bd",
		"Hurray| 🎉‖ Yes¦🎉",
		"Wolfeschlegel-⁞Steinhausen",
		"新年|快乐，‖王平安！",
		"祝李明¦生日|快乐",
		"「山田太郎」",
		"春眠⁞不⁞觉⁞晓⁞处⁞处⁞闻⁞啼⁞鸟⁞夜⁞来风",
		"あけまして|おめでとう|ございます",
		"田中さん|お誕生日|おめでとう！",
		"今年も|よろしく|お願い|いたします",
		"素敵な|思い出を|ありがとう",
		"メリー|クリスマス",
		"ジョン・スミスさん",
		"2027年",
		"새해| 복| 많이| 받으세요",
		"สุขสันต์|วันเกิด¦สมศรี",
		"สวัสดี|ปีใหม่| 2570",
		"عيد| مبارك،‖ يا| علي",
		"शुभ| दीपावली।",
	} {
		var chars []string
		for _, r := range want {
			if unicode.IsMark(r) {
				chars[len(chars)-1] += string(r)
			} else if !strings.ContainsRune("‖|¦⁞", r) {
				chars = append(chars, string(r))
			}
		}
		got := ""
		for i, cost := range Costs(chars) {
			got += chars[i] + signs[cost]
		}
		if got != want+"‖" {
			t.Errorf("got %s, want %s‖", got, want)
		}
	}
}
