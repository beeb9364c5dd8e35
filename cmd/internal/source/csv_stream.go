package source

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ballpark-go/ballpark/core/table"
)

const (
	csvChunkSize     = 1 << 19 // bytes
	longestCSVRecord = 1 << 24
)

// StreamCSV copies a CSV file from r to w in constant memory, adding the columns that annotate
// returns for each chunk of its rows. The first chunk decides the dialect, header and roles, and
// every chunk must be given the same columns.
func StreamCSV(r io.Reader, w io.Writer, name string, opts table.Options, annotate func(chunk *table.Table) ([]table.Addition, error)) error {
	stream := csvStream{name: name}
	stream.reader, stream.file.encoding = openText(r)
	var first *table.Table
	var out *csvWriter
	for !stream.ended {
		if err := stream.advance(); err != nil {
			return err
		}
		t, err := stream.table(first, opts)
		if err != nil {
			return err
		}
		columns, err := annotate(t)
		if err != nil {
			return err
		}
		if first == nil {
			// A field that is empty so far may be used further down.
			first, out = t, newCSVWriter(w, &stream.file, t, columns, len(t.Grid.Rows[t.Area.Top]))
		}
		if len(columns) != len(out.places) {
			return fmt.Errorf("%s: the columns to add changed at row %d", name, stream.file.firstRow+1)
		}
		out.write(&stream.file, t, columns)
		if err := out.out.Flush(); err != nil {
			return err
		}
	}
	return out.close()
}

// csvStream reads a file one chunk at a time.
type csvStream struct {
	name   string
	reader io.Reader
	file   CSV    // the current chunk
	rest   string // read but not yet parsed
	ended  bool
}

// advance reads the next chunk that has a record, or the end.
func (s *csvStream) advance() error {
	s.file.firstRow += len(s.file.records)
	for s.file.records = nil; len(s.file.records) == 0 && !s.ended; {
		if len(s.rest) > longestCSVRecord {
			return fmt.Errorf("%s, row %d: it is longer than the limit of %d bytes; look for a quotation mark that is never closed",
				s.name, s.file.firstRow+1, longestCSVRecord)
		}
		var text strings.Builder
		text.Grow(len(s.rest) + csvChunkSize)
		text.WriteString(s.rest)
		_, err := io.CopyN(&text, s.reader, csvChunkSize)
		if s.ended = errors.Is(err, io.EOF); err != nil && !s.ended {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		body := text.String()
		if s.file.Grid == nil {
			var file *CSV
			file, body = newCSV(body, s.name, s.file.encoding)
			s.file = *file
		}
		grid := *s.file.Grid // the caller may keep the last chunk's
		s.file.Grid = &grid
		if s.rest, err = s.file.parse(body, s.ended); err != nil {
			return err
		}
	}
	return nil
}

func (s *csvStream) table(first *table.Table, opts table.Options) (*table.Table, error) {
	switch {
	case first != nil:
		return first.Continue(s.file.Grid, s.file.firstRow)
	case len(s.file.records) == 1: // a header alone, as from an empty partition
		return table.FromHeader(s.file.Grid, opts)
	}
	return table.FindAny(s.file.Grid, opts)
}
