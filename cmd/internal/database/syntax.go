package database

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// Quote returns a name as an SQL identifier.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Each of SQLite's names is the same in any case, but only for the letters A to Z.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, name)
}

// Has reports whether SQLite would take name for one of the names.
func Has(names []string, name string) bool {
	name = fold(name)
	return slices.ContainsFunc(names, func(other string) bool { return fold(other) == name })
}

// List puts each name, quoted, in the place of every "%s" of the pattern, and joins the results.
func List(names []string, pattern, separator string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = strings.ReplaceAll(pattern, "%s", Quote(name))
	}
	return strings.Join(parts, separator)
}

// token matches a semicolon, and whatever may hold one that does not end a statement.
var token = regexp.MustCompile(`(?s)(?:'[^']*')+|(?:"[^"]*")+|` + "`[^`]*`" + `|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|;`)

// strict readies a user's expression to stand inside a statement. SQLite takes a misspelt name in
// double quotes for text, and so gives a wrong answer; in backticks it is an error.
func strict(expression string) (string, error) {
	var err error
	expression = token.ReplaceAllStringFunc(expression, func(found string) string {
		switch found[0] {
		case ';':
			err = errors.New("give one expression, with no semicolon")
		case '"':
			return "`" + strings.NewReplacer(`""`, `"`, "`", "``").Replace(found[1:len(found)-1]) + "`"
		}
		return found
	})
	return "(" + expression + "\n)", err
}

// Run runs the statements of a script in turn, and hands each one's result to read.
func (c *Conn) Run(ctx context.Context, script string, read func(*Rows) error) error {
	var ends []int
	for _, span := range token.FindAllStringIndex(script, -1) {
		if script[span[0]] == ';' {
			ends = append(ends, span[0])
		}
	}
	start := 0
	for _, end := range append(ends, len(script)) {
		rows, err := c.Query(ctx, script[start:end])
		if err != nil && end < len(script) && err.Error() == "incomplete input" {
			continue // the semicolon is inside a trigger
		}
		if err != nil {
			return err
		}
		if err := read(rows); err != nil {
			return err
		}
		start = end + 1
	}
	return nil
}
