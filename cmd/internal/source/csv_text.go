package source

import (
	"bufio"
	"io"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\uFEFF"

// openText returns r in an encoding whose ASCII is ASCII, and the encoding that takes it back.
// Only UTF-16 needs converting: other bytes pass untouched, and so are written back exactly.
func openText(r io.Reader) (io.Reader, encoding.Encoding) {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(2) // a failure shows in the next read
	if wide, _, certain := charset.DetermineEncoding(start, ""); certain {
		return transform.NewReader(buffered, wide.NewDecoder()), wide
	}
	return buffered, encoding.Nop
}

// codePage is the encoding of the values in a text from openText.
type codePage struct{ isWindows bool }

func codePageOf(text string) codePage { return codePage{isWindows: !utf8.ValidString(text)} }

func (p codePage) decode(text string) string {
	if p.isWindows {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte decodes
	}
	return text
}

func (p codePage) encode(text string) string {
	if p.isWindows {
		text, _ = encoding.ReplaceUnsupported(charmap.Windows1252.NewEncoder()).String(text) // every rune encodes
	}
	return text
}
