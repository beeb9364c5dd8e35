package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Stdin is the path that stands for CSV on standard input.
const Stdin = "-"

// Format is a kind of file.
type Format string

// The formats.
const (
	Delimited Format = "CSV"
	Workbook  Format = "workbook"
	ARFF      Format = "ARFF"
	SQLite    Format = "SQLite"
)

var extensions = map[string]Format{
	".csv": Delimited, ".tsv": Delimited, ".arff": ARFF,
	".xlsx": Workbook, ".xlsm": Workbook, ".xls": Workbook, ".xlsb": Workbook, ".ods": Workbook,
	".db": SQLite, ".db3": SQLite, ".sqlite": SQLite, ".sqlite3": SQLite,
}

// Named returns the format that a file's name claims, or "".
func Named(path string) Format { return extensions[strings.ToLower(filepath.Ext(path))] }

var arffStart = regexp.MustCompile(`(?i)^\x{feff}?(\s|%.*\n)*@relation\s`)

// Sniff returns the format of a file by its content, and only then by its name.
func Sniff(path string) (Format, error) {
	if path == Stdin {
		return Delimited, nil
	}
	head, err := readHead(path)
	switch {
	case err != nil:
		return "", inFile(path, err)
	case strings.HasPrefix(head, "SQLite format 3\x00"):
		return SQLite, checkWholePages(path, head)
	case strings.HasPrefix(head, "PK\x03\x04"), strings.HasPrefix(head, "\xd0\xcf\x11\xe0"):
		return Workbook, nil // a zip archive, or the container of an encrypted or old workbook
	case arffStart.MatchString(head):
		return ARFF, nil
	case Named(path) == SQLite && head != "":
		return "", fmt.Errorf("%s: this is not a SQLite database, or it is encrypted; check the file", path)
	case Named(path) != "":
		return Named(path), nil
	}
	return Delimited, nil
}

// checkWholePages refuses a database that a copy cut short, since SQLite would read zeros for the
// rest of its last page. One with a journal may be in the middle of a write.
func checkWholePages(path, head string) error {
	const pageSizeAt = 16
	info, err := os.Stat(path)
	_, noJournal := os.Stat(path + "-journal")
	_, noLog := os.Stat(path + "-wal")
	if err != nil || noJournal == nil || noLog == nil || len(head) < pageSizeAt+2 {
		return inFile(path, err)
	}
	pageSize := int64(head[pageSizeAt])<<8 | int64(head[pageSizeAt+1])<<16 // 1 stands for 65,536
	if pageSize > 0 && info.Size()%pageSize != 0 {
		return fmt.Errorf("%s: the database is cut short; copy it again, or restore it from a backup", path)
	}
	return nil
}

// readHead returns the start of a file, and nothing for a pipe, which can be read only once.
func readHead(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		return "", errors.New("this is a folder; name a file in it")
	case !info.Mode().IsRegular():
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1<<13))
	return string(head), err
}

// DisplayName returns what messages call a path.
func DisplayName(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// stem returns a file's name without its folder and extension.
func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(DisplayName(path)), filepath.Ext(path))
}

// About returns a message that names the file it is about once, by its whole path.
func About(path, message string) string {
	path = DisplayName(path)
	switch base := filepath.Base(path); {
	case names(message, path):
		return message
	case names(message, base):
		return strings.Replace(message, base, path, 1)
	}
	return path + ": " + message
}

// names reports whether a message starts with a file's name, or has it after a flag.
func names(message, file string) bool {
	if strings.HasPrefix(message, "--") {
		_, message, _ = strings.Cut(message, ": ")
	}
	rest, found := strings.CutPrefix(message, file)
	return found && strings.IndexAny(rest, ":, ") == 0
}

// inFile makes an error start with the path that it is about, once.
func inFile(path string, err error) error {
	if err == nil || names(err.Error(), path) {
		return err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such file; check the name and the folder", path)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
