package text

import (
	"math"
	"math/bits"
	"strconv"
)

// powersOfTen holds those that a float64 represents exactly.
var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// mostDigits is how many decimal digits always fit in a uint64.
const mostDigits = 19

// ScanFloat reads the finite decimal number that b starts with, whose decimal
// mark is given. It returns the correctly rounded value and the bytes used,
// which are 0 if there is no such number.
func ScanFloat(b []byte, mark byte) (value float64, used int) {
	i := 0
	if len(b) > 0 && (b[0] == '-' || b[0] == '+') {
		i++
	}
	start := i
	var whole uint64
	for ; i < len(b) && b[i]-'0' <= 9; i++ {
		whole = whole*10 + uint64(b[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(b) && b[i] == mark {
		i++
		first := i
		for ; i < len(b) && b[i]-'0' <= 9; i++ {
			whole = whole*10 + uint64(b[i]-'0')
		}
		decimals = i - first
		digits += decimals
	}
	if digits == 0 {
		return 0, 0
	}
	if i < len(b) && b[i]|0x20 == 'e' {
		exponent, n := scanExponent(b[i:])
		decimals -= exponent
		i += n
	}
	switch {
	case digits > mostDigits || decimals < 0 || decimals > mostDigits:
		return scanSlowly(b[:i], mark)
	case whole <= 1<<53:
		value = float64(int64(whole)) / powersOfTen[decimals]
	default:
		value = divide(whole, uint64(powersOfTen[decimals]))
	}
	if b[0] == '-' {
		value = -value
	}
	return value, i
}

// scanExponent reads the likes of "e-7". Its size is capped.
func scanExponent(b []byte) (exponent, used int) {
	i, sign := 1, 1
	if i < len(b) && (b[i] == '-' || b[i] == '+') {
		if b[i] == '-' {
			sign = -1
		}
		i++
	}
	for ; i < len(b) && b[i]-'0' <= 9; i++ {
		exponent, used = min(exponent*10+int(b[i]-'0'), 1<<24), i+1
	}
	return sign * exponent, used
}

// divide returns a/b correctly rounded. The quotient has over 60 bits, and its
// last records a remainder, so converting it is the only rounding.
func divide(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	quotient, remainder := bits.Div64(a>>2, a<<62, b)
	if remainder != 0 {
		quotient |= 1
	}
	return float64(int64(quotient)) * math.Float64frombits(uint64(1023-62+shiftB-shiftA)<<52)
}

func scanSlowly(number []byte, mark byte) (value float64, used int) {
	plain := make([]byte, 0, 32)
	for _, c := range number {
		if c == mark {
			c = '.'
		}
		plain = append(plain, c)
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return 0, 0
	}
	return value, len(number)
}
