package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// tooDeep returns the offset at which brackets or a dotted key pass the limit of
// nesting, or -1. It runs before the parser, which takes memory for each level.
func tooDeep(source []byte) int {
	brackets, dots := 0, 0
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '[', '{':
			brackets++
		case ']', '}':
			brackets = max(brackets-1, 0)
		case '.':
			dots++
		case ',', '=', '\n':
			dots = 0
		case '#':
			i = lineEnd(source, i) - 1
		case '"', '\'':
			i = stringEnd(source, i) - 1
		}
		if brackets > maxNesting || dots > maxNesting {
			return i
		}
	}
	return -1
}

func lineEnd(source []byte, from int) int {
	if n := bytes.IndexByte(source[from:], '\n'); n >= 0 {
		return from + n
	}
	return len(source)
}

// stringEnd returns the offset after the string that begins at from.
func stringEnd(source []byte, from int) int {
	quote := source[from : from+1]
	if triple := bytes.Repeat(quote, 3); bytes.HasPrefix(source[from:], triple) {
		quote = triple
	}
	for i := from + len(quote); i < len(source); i++ {
		switch {
		case source[i] == '\\' && quote[0] == '"':
			i++
		case source[i] == '\n' && len(quote) == 1:
			return i
		case bytes.HasPrefix(source[i:], quote):
			return i + len(quote)
		}
	}
	return len(source)
}

// slips are the usual ways to mistype a line, the most telling first.
var slips = []struct {
	pattern *regexp.Regexp
	mend    string
}{
	{regexp.MustCompile(`[“”„‘’«»]`), `use straight quotes: "like this"`},
	{regexp.MustCompile(`[\x{a0}\x{202f}\x{200b}\x{feff}\x{3000}]`), "it holds an invisible or a no-break space: type the spaces again"},
	{regexp.MustCompile(`[−–—]`), "use a plain hyphen for a minus"},
	{regexp.MustCompile(`"[^"]*\\`), `write a path with / in place of \, or in 'single quotes'`},
	{regexp.MustCompile(`=\s*-?\d+,\d+\s*(#|$)`), "write numbers with a decimal point, and no thousands separator"},
	{regexp.MustCompile(`[=\[,]\s*-?(\.\d|\d+\.(\D|$))`), "put a digit on each side of a decimal point"},
	{regexp.MustCompile(`=\s*(?i:true|false|yes|no)\s*(#|$)`), "write true or false, in lower case"},
	{regexp.MustCompile(`=\s*-?[\d.]+\s*[%a-zA-Z/]+\s*(#|$)`), "write the number without its unit"},
	{regexp.MustCompile(`^[^=]*=\s*[\pL./#][^"']*$`), `put text in "quotes"`},
	{regexp.MustCompile(`=\s*$`), "give it a value"},
	{regexp.MustCompile("^```"), "remove this line, which is Markdown"},
	{regexp.MustCompile(`^(//|;)`), "begin a comment with #"},
	{regexp.MustCompile(`^[^=\[]*$`), "a scene is a TOML file, with lines such as key = value"},
}

// explainSyntax words the parser's complaint about an offset.
func explainSyntax(source []byte, offset int, complaint string) string {
	start := bytes.LastIndexByte(source[:offset], '\n') + 1
	end := lineEnd(source, offset)
	line := strings.TrimSpace(string(source[start:min(end, start+1024)]))
	if line == "" {
		return complaint + "; close the brackets and quotes above"
	}
	mend := "check the commas, brackets and quotes here and on the line above"
	for _, slip := range slips {
		if slip.pattern.MatchString(line) {
			mend = slip.mend
			break
		}
	}
	complaint, _, _ = strings.Cut(complaint, "U+") // it shows one byte of a wide character
	return fmt.Sprintf("cannot read `%s` (%s); %s", shorten(line), strings.TrimRight(complaint, ": "), mend)
}
