package safefile

import (
	"io/fs"
	"os"
)

// draft is a file being written beside its target.
type draft struct {
	*os.File
	// finish closes the file, and leaves it at the path that it was created for.
	finish func() error
}

func createNamed(path string, perm fs.FileMode) (draft, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	return draft{file, file.Close}, err
}
