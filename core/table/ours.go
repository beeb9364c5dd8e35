package table

import (
	"regexp"
	"slices"
	"strings"
)

const (
	ourPrefix = "ballpark"
	ourNote   = "ballparknote"
)

var (
	ourNames  = regexp.MustCompile(`^ballpark(size|effort|chance|complexity|points|netpoints|similar|note|model|.*class)$`)
	ourRanges = regexp.MustCompile(`^ballpark.+(p[\d.]+|mean)$`)
)

// findOurs says which headers of a row Ballpark wrote: those that the file lists, or else those
// with its names beside a note column. A column from --add has a name of the user's choosing, so
// it is known by following one of the others.
func findOurs(grid *Grid, headers []string) []bool {
	listed := map[string]bool{}
	for _, name := range grid.Ours {
		listed[Key(name)] = true
	}
	keys := make([]string, len(headers))
	for col, header := range headers {
		keys[col] = Key(header)
	}
	byName := !listed[ourNote] && slices.Contains(keys, ourNote)
	ours := make([]bool, len(headers))
	for col, key := range keys {
		ours[col] = listed[key] || byName && (ourNames.MatchString(key) || ourRanges.MatchString(key) ||
			strings.HasPrefix(key, ourPrefix) && (col > 0 && ours[col-1] || col+1 < len(keys) && strings.HasPrefix(keys[col+1], key+"p")))
	}
	return ours
}
