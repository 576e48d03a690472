package bundle

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/bodgit/sevenzip"
	"github.com/stangelandcl/ppmd"
	"github.com/ulikunitz/xz/lzma"

	"braid/index/internal/bundle/sniff"
)

// The library's own decoders take whatever memory an archive asks for, up to 4 GiB. These replace them, to hold it to
// decoder-window. The library keeps one table of decoders for the process, so the limit in force is passed under a lock.
var sevenZipDecoders struct {
	sync.Mutex
	limits Limits
}

// withSevenZipLimits runs a call of the library that may start a decoder.
func withSevenZipLimits(limits Limits, call func() error) (err error) {
	registerSevenZipCodecs()
	sevenZipDecoders.Lock()
	defer sevenZipDecoders.Unlock()
	defer asFault(&err)
	sevenZipDecoders.limits = limits
	return call()
}

// sevenZipCodec is one method of packing. Its properties, of a fixed size, say how much memory it needs.
type sevenZipCodec struct {
	id             string
	propertiesSize int
	open           func(properties []byte, unpackedSize uint64, packed io.Reader, limits Limits) (io.Reader, error)
}

var sevenZipCodecs = []sevenZipCodec{
	{"\x21", 1, openLZMA2},
	{"\x03\x01\x01", 5, openLZMA},
	{"\x03\x04\x01", 5, openPPMd},
	{"\x04\xf7\x11\x01", 0, func(_ []byte, _ uint64, packed io.Reader, limits Limits) (io.Reader, error) {
		return newDecoder(sniff.Zstd, packed, limits), nil
	}},
	// Without a password the library would derive a key from none, and decode noise.
	{"\x06\xf1\x07\x01", 0, func([]byte, uint64, io.Reader, Limits) (io.Reader, error) { return nil, errEncrypted }},
}

var registerSevenZipCodecs = sync.OnceFunc(func() {
	for _, codec := range sevenZipCodecs {
		sevenzip.RegisterDecompressor([]byte(codec.id), func(properties []byte, size uint64, inputs []io.ReadCloser) (io.ReadCloser, error) {
			if len(inputs) != 1 || len(properties) < codec.propertiesSize {
				return nil, errors.New("a method's properties are malformed")
			}
			unpacked, err := codec.open(properties, size, inputs[0], sevenZipDecoders.limits)
			return io.NopCloser(unpacked), err
		})
	}
})

// dictionarySize is what an LZMA decoder needs: no more than the data itself, whatever it asks for.
func dictionarySize(asked, unpackedSize uint64, limits Limits) (int, error) {
	size := min(asked, unpackedSize)
	if size > uint64(limits.DecoderWindow) {
		return 0, decoderWindowLimit.exceeded(limits)
	}
	return max(int(size), lzma.MinDictCap), nil
}

func openLZMA2(properties []byte, unpackedSize uint64, packed io.Reader, limits Limits) (io.Reader, error) {
	const largestCode = 40
	code := min(properties[0], largestCode) // 4 KiB, 6 KiB, 8 KiB, 12 KiB...
	size, err := dictionarySize(uint64(2|code&1)<<(code/2+11), unpackedSize, limits)
	if err != nil {
		return nil, err
	}
	return lzma.Reader2Config{DictCap: size}.NewReader2(packed)
}

// openLZMA makes up the header of a .lzma file, which is what the decoder starts from.
func openLZMA(properties []byte, unpackedSize uint64, packed io.Reader, limits Limits) (io.Reader, error) {
	size, err := dictionarySize(uint64(binary.LittleEndian.Uint32(properties[1:])), unpackedSize, limits)
	if err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32(slices.Clone(properties[:1]), uint32(size))
	header = binary.LittleEndian.AppendUint64(header, unpackedSize)
	return lzma.ReaderConfig{DictCap: size}.NewReader(bufio.NewReader(io.MultiReader(bytes.NewReader(header), packed)))
}

func openPPMd(properties []byte, unpackedSize uint64, packed io.Reader, limits Limits) (io.Reader, error) {
	memory := binary.LittleEndian.Uint32(properties[1:])
	if int64(memory) > limits.DecoderWindow {
		return nil, decoderWindowLimit.exceeded(limits)
	}
	decoder, err := ppmd.NewH7zReader(packed, int(properties[0]), int(memory), int(min(unpackedSize, unbounded)))
	return &decoder, err
}
