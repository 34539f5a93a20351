package text

import "strings"

// longestName bounds the work that an absurd name can cause.
const longestName = 64

// Nearest returns the known name that takes the fewest edits to reach from
// name, ignoring letter case, and whether it is near enough to be a likely
// slip. Ties go to the earlier. With no known names it returns "".
func Nearest(name string, known []string) (nearest string, likely bool) {
	typed := folded(name)
	least := -1
	for _, candidate := range known {
		meant := folded(candidate)
		// Doubled, so that one name inside the other can rank just behind one edit.
		score := 2 * edits(typed, meant)
		if min(len(typed), len(meant)) >= 3 &&
			(strings.Contains(string(meant), string(typed)) || strings.Contains(string(typed), string(meant))) {
			score = min(score, 3)
		}
		if least < 0 || score < least {
			nearest, least = candidate, score
		}
	}
	return nearest, least >= 0 && least <= max(2, len(typed))
}

func folded(name string) []rune {
	letters := []rune(strings.ToLower(name))
	return letters[:min(len(letters), longestName)]
}

// edits counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func edits(a, b []rune) int {
	var older, last, row [longestName + 1]int
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last = last, row
	}
	return last[len(b)]
}
