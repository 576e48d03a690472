package bundle

import "testing"

// For the tests that go through the index, which imports this package.
var (
	Gzipped = gzipped
	Zstded  = zstded
	XZed    = xzed
	Bzipped = bzipped
)

func pairs(namesAndTexts []string) (files []file) {
	for i := 0; i < len(namesAndTexts); i += 2 {
		files = append(files, file{namesAndTexts[i], namesAndTexts[i+1]})
	}
	return files
}

func Folder(t testing.TB, namesAndTexts ...string) string { return folder(t, pairs(namesAndTexts)...) }

func Tarred(t testing.TB, namesAndTexts ...string) string { return tarred(t, pairs(namesAndTexts)...) }

// Fixture gives a layout's fixture as a folder and as a .tar.gz.
func Fixture(t testing.TB, layout string) (dir, archive string) {
	files := fixtureFiles(t, layoutFixtures+layout+".txtar")
	return folder(t, files...), single(t, "bundle.tar.gz", gzipped(t, tarred(t, files...)))
}
