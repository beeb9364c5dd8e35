package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
)

// blockSize is how much XML passes between goroutines at a time.
const blockSize = 256 << 10

// A stream scans a part that may be too large to hold, one piece at a time.
type stream struct {
	scanner
	source     io.Reader
	pieceStart int
}

func newStream(source io.Reader) *stream {
	s := &stream{source: source}
	s.reset(nil)
	return s
}

// piece calls scan, which must leave no trace of an earlier call: whenever it meets the end of the
// buffer, more is read and it starts again. The bytes scanned stay valid until the next piece.
func (s *stream) piece(scan func()) error {
	depth := len(s.open)
	s.pieceStart = s.offset()
	for {
		scan()
		if !errors.Is(s.err, errCutShort) {
			return s.err
		}
		s.open, s.selfClosed = s.open[:depth], false
		if err := s.refill(); err != nil {
			return err
		}
	}
}

// refill at least doubles what is buffered of the piece, so that scanning it again takes linear time.
func (s *stream) refill() error {
	for i, name := range s.open {
		s.open[i] = bytes.Clone(name)
	}
	kept := len(s.data) - s.pieceStart
	if kept > maxMarkup {
		return errMarkup
	}
	buffer := slices.Grow(append(s.data[:0], s.data[s.pieceStart:]...), kept+blockSize+1)
	n, err := io.ReadAtLeast(s.source, buffer[kept:cap(buffer)-1], kept+1)
	if errors.Is(err, io.EOF) {
		return errCutShort
	}
	if err != nil && (n == 0 || !errors.Is(err, io.ErrUnexpectedEOF)) {
		return err
	}
	s.pieceStart = 0
	s.reset(buffer[:kept+n])
	return nil
}

// rest returns all of the part from an offset in the buffer on.
func (s *stream) rest(from int) ([]byte, error) {
	return readMarkup(io.MultiReader(bytes.NewReader(s.data[from:]), s.source))
}

func readMarkup(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxMarkup+1))
	if len(data) > maxMarkup {
		return nil, errMarkup
	}
	return data, err
}

// pipeline runs produce and consume side by side, passing whole blocks from one to the other.
// An error in either stops both, and consume may also stop early.
func pipeline(produce func(io.Writer) error, consume func(io.Reader) error) error {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		blocks := bufio.NewWriterSize(w, blockSize)
		err := produce(blocks)
		if err == nil {
			err = blocks.Flush()
		}
		w.CloseWithError(err)
	}()
	err := consume(r)
	r.Close()
	<-done
	return err
}
