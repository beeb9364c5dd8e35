package xlsx

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Workbooks spell a character that XML cannot hold as _xHHHH_, its UTF-16 code.
var (
	codeRun  = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)
	codeLike = regexp.MustCompile(`^_x[[:xdigit:]]{4}`)
)

const codeLength = len("_xHHHH_")

// decodeText returns the text that an element's or attribute's raw content stands for.
func decodeText(raw string) string {
	text := html.UnescapeString(strings.ReplaceAll(raw, "\r\n", "\n"))
	if !strings.Contains(text, "_x") {
		return text
	}
	return codeRun.ReplaceAllStringFunc(text, func(run string) string {
		var codes []uint16
		for ; run != ""; run = run[codeLength:] {
			code, _ := strconv.ParseUint(run[2:6], 16, 16)
			codes = append(codes, uint16(code))
		}
		return string(utf16.Decode(codes))
	})
}

// appendText appends text in the form that decodeText reads.
func appendText(out []byte, text string) []byte {
	for i, r := range text {
		switch {
		case r == '&', r == '<', r == '>', r == '"', r == '\t', r == '\n':
			out = append(strconv.AppendInt(append(out, "&#"...), int64(r), 10), ';')
		case r < ' ', r == 0xFFFE, r == 0xFFFF, r == '_' && codeLike.MatchString(text[i:]):
			out = fmt.Appendf(out, "_x%04X_", r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

func encodeText(text string) string { return string(appendText(nil, text)) }

// appendString appends the raw text of a shared or inline string: its runs, without their phonetic guides.
func (s *scanner) appendString(out []byte) []byte {
	for s.child() {
		switch string(s.local()) {
		case "r":
			out = s.appendString(out)
		case "t":
			s.skip()
			out = append(out, s.chars...)
		default:
			s.skip()
		}
	}
	return out
}
