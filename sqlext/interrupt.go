package sqlext

import (
	"context"
	"errors"
	"time"
)

const interruptCheck = 20 * time.Millisecond

// interruptibly runs long work, and cancels it if the statement is interrupted. The work has its
// own goroutine, because only the calling thread may use the connection.
func (conn *connection) interruptibly(work func(ctx context.Context) error) error {
	if conn.interrupted() {
		return errInterrupted
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- internalError(cause)
			}
		}()
		done <- work(ctx)
	}()

	for checks := time.Tick(interruptCheck); ; {
		select {
		case err := <-done:
			return err
		case <-checks:
			if conn.interrupted() {
				return errInterrupted
			}
		}
	}
}

// interrupted runs a statement to find out, since sqlite3_is_interrupted is newer than 3.40.
func (conn *connection) interrupted() bool {
	_, err := conn.query("SELECT 1", "")
	return errors.Is(err, errInterrupted)
}
