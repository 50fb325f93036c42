package pdf

import "testing"

func FuzzAsides(f *testing.F) {
	f.Add([]byte("%PDF\n<</T(a\\1\\\r\n(b))/V<feff0041>>>stream\n(a) Tj \nendstream/"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if Asides(data, func(string) bool { return false }) {
			t.Fatal("what was refused has passed")
		}
		Asides(data, func(string) bool { return true })
	})
}
