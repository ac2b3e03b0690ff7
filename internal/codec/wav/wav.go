// Package wav has the one form that all sound takes here, and the header that makes a file of it.
package wav

import (
	"encoding/binary"
	"math"
)

const (
	// Rate is the samples in a second.
	Rate = 48000
	// SampleBytes is the size of one: left and then right, each of 16 bits with the low byte first.
	SampleBytes = 4
	// MostSamples is what a file has room for, a little over six hours.
	MostSamples = (math.MaxUint32 - headerBytes) / SampleBytes

	headerBytes = 44
)

// Header returns what comes before so many samples.
func Header(samples int) []byte {
	const formatBytes, pcm, channels, bits = 16, 1, 2, 16
	order, size := binary.LittleEndian, uint32(samples*SampleBytes)
	h := append(order.AppendUint32([]byte("RIFF"), headerBytes-8+size), "WAVEfmt "...)
	h = order.AppendUint16(order.AppendUint16(order.AppendUint32(h, formatBytes), pcm), channels)
	h = order.AppendUint32(order.AppendUint32(h, Rate), Rate*SampleBytes)
	h = order.AppendUint16(order.AppendUint16(h, SampleBytes), bits)
	return order.AppendUint32(append(h, "data"...), size)
}
