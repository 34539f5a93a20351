package read

import (
	"math"

	"github.com/throng-sim/throng/internal/text"
)

// A decimalMark follows which mark a table uses, to settle the likes of 1,234.
type decimalMark struct {
	mark      byte
	settled   bool // some number has shown the mark
	grouped   bool // and some position has shown that the other parts thousands
	doubted   bool // the mark itself may part thousands
	semicolon bool // is the separator, so a comma is a decimal mark unless shown otherwise
}

// A verdict is what a cell turned out to be.
type verdict int

const (
	aNumber verdict = iota
	notANumber
	ambiguous
)

func (d *decimalMark) parse(cell []byte) (float64, verdict) {
	if value, used := text.ScanFloat(cell, d.mark); used > 0 && used == len(cell) && !d.doubted {
		return value, aNumber
	}
	number, ok := text.ParseFloat(bareNumber(cell))
	switch {
	case !ok:
		return 0, notANumber
	case number.Doubtful && d.doubted:
		return 0, ambiguous
	case number.Mark == 0 || number.Mark == d.mark:
	case !d.settled && (!number.Doubtful || d.semicolon):
		d.mark, d.settled = number.Mark, true
	case number.Doubtful && d.grouped:
		return math.Round(number.Value * 1000), aNumber
	case number.Doubtful:
		return 0, ambiguous
	}
	return number.Value, aNumber
}

// findDecimalMark weighs the numbers in some rows. Positions outweigh channels,
// where "1,2" may be a list.
func findDecimalMark(rows [][][]byte, roles []role, separator byte) decimalMark {
	var votes [256]int
	var grouped [256]bool
	bare, doubtfulPoint := make([]bool, len(roles)), make([]bool, len(roles))
	for _, cells := range rows {
		for i, cell := range cells[:min(len(cells), len(roles))] {
			number, ok := text.ParseFloat(bareNumber(cell))
			grouped[number.Mark] = grouped[number.Mark] || ok && number.Grouped && roles[i] <= roleZ
			switch {
			case !ok:
			case number.Mark == 0:
				bare[i] = true
			case number.Doubtful:
				doubtfulPoint[i] = doubtfulPoint[i] || number.Mark == '.'
			case roles[i] <= roleZ:
				votes[number.Mark] += 1000
			case number.Mark == '.' || separator != ',' || number.Grouped:
				votes[number.Mark]++
			}
		}
	}
	d := decimalMark{mark: '.', semicolon: separator == ';'}
	if votes[','] > votes['.'] {
		d.mark = ','
	}
	d.settled, d.grouped = votes[d.mark] > 0, grouped[d.mark]
	for i := range roles {
		// 950 beside 1.250, and no other clue, is how much of Europe writes whole numbers.
		d.doubted = d.doubted || d.semicolon && votes[d.mark] == 0 && doubtfulPoint[i] && bare[i]
		d.settled = d.settled || doubtfulPoint[i]
	}
	return d
}
