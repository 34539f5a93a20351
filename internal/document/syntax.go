package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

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
	if strings.Contains(complaint, "levels deep") {
		return tooDeep // the parser's own limit is far above ours
	}
	start := bytes.LastIndexByte(source[:offset], '\n') + 1
	line, _, _ := strings.Cut(string(source[start:min(len(source), start+1024)]), "\n")
	line = strings.TrimSpace(line)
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
