package codec

// bits reads from the high bit down, and gives zeros past the end.
type bits struct {
	data []byte
	at   int
}

func (b *bits) overrun() bool { return b.at > 8*len(b.data) }

func (b *bits) skip(count int) { b.at += count }

func (b *bits) flag() bool { return b.read(1) == 1 }

func (b *bits) read(count int) (value int) {
	for range count {
		if value <<= 1; b.at < 8*len(b.data) {
			value |= int(b.data[b.at/8]>>(7-b.at%8)) & 1
		}
		b.at++
	}
	return value
}

// golomb reads an exponential Golomb code.
func (b *bits) golomb() int {
	zeros := 0
	for zeros < 32 && !b.flag() {
		zeros++
	}
	return 1<<zeros - 1 + b.read(zeros)
}

func (b *bits) skipGolombs(count int) {
	for range count {
		b.golomb()
	}
}
