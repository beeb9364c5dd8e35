package source

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/ballpark-go/ballpark/core/table"
)

// CSV is a delimited text file, or one chunk of it, kept as stored so that it can be written back.
type CSV struct {
	Grid *table.Grid

	records   []record // one for each row of Grid
	mark      string   // the byte order mark, if it had one
	delimiter delimiter
	encoding  encoding.Encoding
	codePage  codePage
	firstRow  int
}

// ReadCSV reads a file with commas, semicolons, tabs or bars, in UTF-8, UTF-16 or Windows-1252.
func ReadCSV(r io.Reader, name string) (*CSV, error) {
	r, wide := openText(r)
	var text strings.Builder
	if _, err := io.Copy(&text, r); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file, body := newCSV(text.String(), name, wide)
	_, err := file.parse(body, true)
	return file, err
}

// newCSV returns an empty file in the dialect that text starts in, and the text after any byte order mark.
func newCSV(text, name string, wide encoding.Encoding) (*CSV, string) {
	body := strings.TrimPrefix(text, byteOrderMark)
	file := &CSV{mark: text[:len(text)-len(body)], delimiter: findDelimiter(body), encoding: wide}
	file.Grid = &table.Grid{File: name, Delimited: true}
	if file.delimiter == ',' {
		file.Grid.Decimal = '.'
	}
	return file, body
}

// parse reads the records of text. Unless the text is the last of the file, it returns its last
// record, which may have been cut short, unread.
func (c *CSV) parse(text string, isLast bool) (rest string, err error) {
	if firstLine, _, _ := strings.Cut(text, "\n"); c.firstRow == 0 && strings.Contains(firstLine, "\x00") {
		return "", fmt.Errorf("%s: this is not a text file; save it as CSV or .xlsx", c.Grid.File)
	}
	whole := text
	if !isLast {
		whole = text[:strings.LastIndexAny(text, "\r\n")+1]
	}
	c.codePage.isWindows = c.codePage.isWindows || codePageOf(whole).isWindows
	lines := strings.Count(text, "\n") + 1
	c.records, c.Grid.Rows = make([]record, 0, lines), make([][]table.Cell, 0, lines)
	cells := make([]table.Cell, 0, lines+strings.Count(text, string(c.delimiter)))
	var fields []string
	for text != "" {
		var rec record
		rec, fields, err = c.delimiter.next(text, fields[:0])
		length := len(rec.text) + len(rec.ending)
		if !isLast && (errors.Is(err, errOpenQuote) || length == len(text)) {
			break
		}
		if err == nil {
			err = checkFields(rec, fields)
		}
		if err != nil {
			return "", fmt.Errorf("%s, row %d: %w", c.Grid.File, c.firstRow+len(c.records)+1, err)
		}
		if len(fields) > cap(cells) {
			cells = make([]table.Cell, 0, max(len(fields), 1<<12))
		}
		row := cells[:len(fields):len(fields)]
		for i, field := range fields {
			row[i] = table.TextCell(c.codePage.decode(unquote(field)))
		}
		c.records, c.Grid.Rows = append(c.records, rec), append(c.Grid.Rows, row)
		cells, text = cells[len(fields):len(fields)], text[length:]
	}
	return text, nil
}

func checkFields(rec record, fields []string) error {
	if len(fields) > table.MaxColumns {
		return fmt.Errorf("%d columns are more than the limit of %d; remove some", len(fields), table.MaxColumns)
	}
	if len(rec.text) <= table.MaxTextLength {
		return nil
	}
	for col, field := range fields {
		if len(field) > table.MaxTextLength {
			return fmt.Errorf("the text in column %s is longer than the limit of %d bytes; shorten it", table.ColumnName(col), table.MaxTextLength)
		}
	}
	return nil
}
