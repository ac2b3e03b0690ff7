package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// The parts of WebAssembly's binary format that joinData needs.
const (
	headerSize  = 8
	dataSection = 11
	// A segment is segmentStart, its address, segmentEnd, its length and its bytes.
	segmentStart = "\x00\x41" // in memory 0, at i32.const
	segmentEnd   = "\x0b"
)

var errModule = errors.New("the WebAssembly module is not laid out as Go's linker used to do")

// joinData returns a module with its data as one segment. The linker cuts that
// into 100,000 to leave out runs of zeros, and their addresses take more room
// when packed than the zeros do.
func joinData(module []byte) ([]byte, error) {
	for rest := module[min(headerSize, len(module)):]; len(rest) > 0; {
		section, after, ok := cutSized(rest[1:])
		if !ok {
			break
		}
		if rest[0] == dataSection {
			memory, ok := load(section)
			if !ok {
				break
			}
			segment := slices.Concat([]byte("\x01"+segmentStart+"\x00"+segmentEnd), sized(memory))
			return slices.Concat(module[:len(module)-len(rest)+1], sized(segment), after), nil
		}
		rest = after
	}
	return nil, errModule
}

// load returns the memory that a data section fills.
func load(section []byte) (memory []byte, ok bool) {
	count, n := binary.Uvarint(section)
	rest := section[max(n, 0):]
	for range count {
		if rest, ok = bytes.CutPrefix(rest, []byte(segmentStart)); !ok {
			return nil, false
		}
		address, n := binary.Uvarint(rest) // signed, but never negative
		if rest, ok = bytes.CutPrefix(rest[max(n, 0):], []byte(segmentEnd)); !ok {
			return nil, false
		}
		var data []byte
		if data, rest, ok = cutSized(rest); !ok {
			return nil, false
		}
		memory = append(memory, make([]byte, max(int(address)+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory, len(rest) == 0
}

// cutSized splits b after some bytes that their length precedes.
func cutSized(b []byte) (content, rest []byte, ok bool) {
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(len(b)-n) {
		return nil, nil, false
	}
	return b[n:][:size], b[n:][size:], true
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}
