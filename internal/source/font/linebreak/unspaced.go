package linebreak

import (
	"slices"
	"strings"
	"unicode"
)

// greetings are the common words of greetings in the languages that have no
// spaces. What lies between them is taken for a name.
const greetings = `
新年 新春 春节 春節 元旦 元宵节 元宵節 中秋 中秋节 中秋節 端午节 端午節 圣诞 聖誕 圣诞节 聖誕節 情人节 情人節 母亲节 母親節 父亲节 父親節
生日 节日 節日 新婚 周年 毕业 畢業 快乐 快樂 愉快 恭喜 发财 發財 恭贺 恭賀 新禧 万事 萬事 如意 身体 身體 健康 幸福 平安 吉祥 心想 事成
阖家 闔家 全家 欢乐 歡樂 团圆 團圓 百年 好合 年年 有余 有餘 大吉 大利 工作 顺利 順利 学业 學業 进步 進步 谢谢 謝謝 感谢 感謝 永远 永遠
祝你 祝您 祝大家 亲爱的 親愛的 我爱你 我愛你 新年好 过年好 過年好 朋友 老师 老師 妈妈 媽媽 爸爸

謹賀 あけまして 明けまして おめでとう ございます ございました ありがとう よろしく おねがい お願い いたします 申し上げます ください
どうぞ いつも これからも おたんじょうび お誕生日 誕生日 ご結婚 ご卒業 お幸せに お元気で メリー クリスマス ハッピー バースデー
ニューイヤー バレンタイン ハロウィン

สวัสดี ปีใหม่ สุขสันต์ วันเกิด วันคริสต์มาส วันสงกรานต์ วันวาเลนไทน์ วันแม่ วันพ่อ ขอบคุณ ขอให้ มีความสุข ขอแสดงความยินดี ยินดีด้วย
สุขภาพ แข็งแรง ร่ำรวย โชคดี สมหวัง ตลอดไป ตลอดปี ทุกคน
ສະບາຍດີ ປີໃໝ່ ສຸກສັນ ວັນເກີດ ຂອບໃຈ
សួស្តី ឆ្នាំថ្មី រីករាយ ថ្ងៃកំណើត អរគុណ
`

// An edge says how a place lies to the known words of a text.
type edge uint8

const (
	starts edge = 1 << iota
	ends
	inside
)

// findWords returns the edge before each of chars, and after the last. It takes
// the longest word first.
func findWords(chars []string) []edge {
	edges := make([]edge, len(chars)+1)
	if !strings.ContainsFunc(strings.Join(chars, ""), isUnspaced) {
		return edges
	}
	const longest = 16
	known := map[string]bool{}
	for word := range strings.FieldsSeq(greetings) {
		known[word] = true
	}
	for from := 0; from < len(chars); from++ {
		for to := min(from+longest, len(chars)); to > from; to-- {
			if known[strings.Join(chars[from:to], "")] {
				edges[from] |= starts
				edges[to] |= ends
				for from++; from < to; from++ {
					edges[from] = inside
				}
				from--
				break
			}
		}
	}
	return edges
}

func isIdeographic(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) || r == 'ー'
}

// needsDictionary reports whether Unicode's rules leave the words of r's script unmarked.
func needsDictionary(r rune) bool {
	return unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isUnspaced(r rune) bool { return isIdeographic(r) || needsDictionary(r) }

// withinIdeographs judges a break before next, between Chinese or Japanese characters.
func (t text) withinIdeographs(next int) Cost {
	a, b := t.bases[next-1], t.bases[next]
	isHan := func(i int) bool { return 0 <= i && i < len(t.bases) && unicode.Is(unicode.Han, t.bases[i]) }
	isKana := func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }
	// An honorific belongs to the word after it.
	honours := func(i int) bool { return strings.ContainsRune("おご", t.bases[i]) && isHan(i+1) }
	switch edge := t.words[next]; {
	case edge == inside || honours(next-1):
		return Never
	case edge == starts|ends:
		return MidPhrase
	case isHan(next-1) && isHan(next):
		// A known word may be part of a name, as in 王平安.
		if edge != 0 && isHan(next-2) && isHan(next+1) {
			return Tight
		}
	case edge == starts, a == 'を', honours(next):
		return MidPhrase
	case isKana(a) && !isKana(b):
		// A phrase ends with a particle. Other kana join the halves of a verb.
		if edge == ends || slices.Contains([]rune("はがにへとでものやてなんら"), a) {
			return MidPhrase
		}
	}
	return LastResort
}

// withinThai judges a break before next in Thai, or a script that is written like it.
func (t text) withinThai(next int) Cost {
	const leading, trailing = "เแโใไເແໂໃໄ", "ะาำๅະາຳ" // vowels that stand before and after their consonant
	a, b := t.bases[next-1], t.bases[next]
	switch edge := t.words[next]; {
	case edge == inside || strings.ContainsRune(leading, a) || strings.ContainsRune(trailing, b) || unicode.IsMark(b):
		return Never
	case edge == starts|ends:
		return MidPhrase
	case edge != 0:
		return Tight
	case strings.ContainsRune(leading, b) || strings.ContainsRune("ะำະຳ", a) || unicode.In(b, unicode.Khmer, unicode.Myanmar):
		return LastResort // at least a syllable ends here
	}
	return Never
}
