package text

import (
	"bytes"
	"math"
	"strconv"
)

// AppendFloat appends the shortest decimal that reads back as v, with an
// exponent only if v is tiny or huge. A float32 that was widened loses the
// noise that this gave it: 0.10000000149011612 is printed as 0.1.
func AppendFloat(dst []byte, v float64) []byte {
	size := math.Abs(v)
	if size <= 1<<53 && v == math.Trunc(v) {
		return strconv.AppendInt(dst, int64(v), 10)
	}
	format := byte('f')
	if size < 1e-9 || size > 1<<53 {
		format = 'e'
	}
	const moreThanTyped = 14 // significant digits
	long := strconv.AppendFloat(dst, v, format, -1, 64)
	if float64(float32(v)) == v && len(bytes.TrimLeft(long[len(dst):], "-0.")) > moreThanTyped {
		return strconv.AppendFloat(dst, v, format, -1, 32)
	}
	return long
}

// AppendOffset appends origin + offset without the noise of float32: the number with the
// fewest decimals that would be stored as the same offset. With origin 0 it prints a float32.
func AppendOffset(dst []byte, origin float64, offset float32) []byte {
	digits, decimals, ok := shortest(origin, offset)
	if !ok {
		return AppendFloat(dst, origin+float64(offset))
	}
	if digits < 0 {
		dst, digits = append(dst, '-'), -digits
	}
	rest := uint64(digits)
	for decimals > 0 && rest%10 == 0 {
		rest /= 10
		decimals--
	}
	var buf [len(powersOfTen) + 2]byte
	i := len(buf)
	if decimals > 0 {
		for range decimals {
			i--
			buf[i], rest = '0'+byte(rest%10), rest/10
		}
		i--
		buf[i] = '.'
	}
	for more := true; more; more = rest > 0 {
		i--
		buf[i], rest = '0'+byte(rest%10), rest/10
	}
	return append(dst, buf[i:]...)
}

// shortest gives origin + offset as digits / 10^decimals, perhaps with zeros
// at the end. It fails where the float64 sum is itself the better answer.
func shortest(origin float64, offset float32) (digits int64, decimals int, ok bool) {
	const log10of2, exactDigits = 0.30102999566398, 1e15
	sum := origin + float64(offset)
	if sum == 0 {
		return 0, 0, true
	}
	// Steps of 10^-decimals are wider than the gap between float32s here, so at
	// most one of them is stored as offset. The next finer steps are narrower.
	gapExponent := int(math.Float32bits(offset)>>23&0xff) - 150
	decimals = max(0, int(float64(-gapExponent)*log10of2))
	for ; decimals < len(powersOfTen); decimals++ {
		scale := powersOfTen[decimals]
		rounded := math.RoundToEven(sum * scale)
		if !(math.Abs(rounded) < exactDigits) {
			break
		}
		if float32(rounded/scale-origin) == offset {
			return int64(rounded), decimals, true
		}
	}
	// The offset is finer than a float64 at the origin, which has 15 sure digits.
	if origin != 0 {
		for decimals = min(decimals, len(powersOfTen)) - 1; decimals >= 0; decimals-- {
			if rounded := math.RoundToEven(sum * powersOfTen[decimals]); math.Abs(rounded) < exactDigits {
				return int64(rounded), decimals, true
			}
		}
	}
	return 0, 0, false
}
