package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	hexDigits = "0123456789abcdef"
	base62    = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func drawn(r *rand.Rand, from string, length int) string {
	key := make([]byte, length)
	for i := range key {
		key[i] = from[r.IntN(len(from))]
	}
	return string(key)
}

func TestKeysAreMaskedWhereverTheyStand(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 9))
	for range 100 {
		for _, key := range []string{
			"sk-ant-api03-" + drawn(r, base62+"_-", 95), "sk-" + drawn(r, hexDigits, 32), "sk-proj-" + drawn(r, base62, 16), "ghp_" + drawn(r, base62, 36),
			"AKIA" + strings.ToUpper(drawn(r, base62, 16)), "AIza" + drawn(r, base62+"_-", 35), "xoxb-1234-" + drawn(r, base62, 24),
			"eyJ" + drawn(r, base62, 17) + ".eyJ" + drawn(r, base62, 20) + "." + drawn(r, base62, 20),
			drawn(r, base62, 32), drawn(r, hexDigits, 32), drawn(r, hexDigits, 64), drawn(r, base62+"+/", 40),
		} {
			for _, around := range []string{"§", "我的是§。", "`§`", `{"a":"b\n§"}`, "https://a.test/?q=§&b=1", "q=a%20§", "(§)."} {
				before, after, _ := strings.Cut(around, "§")
				require.Equal(t, before+Mask+after, Masker{}.Text(before+key+after), key)
			}
		}
	}
}

func TestValuesAreMaskedByWhatNamesThem(t *testing.T) {
	for text, value := range map[string]string{
		"DB_PASSWORD=§\nPORT=80":                  "swordfish",
		`{"api_key": "§", "n": 1}`:                "plainwords",
		`{\"client_secret\":\"§\"}`:               "abc 123 def",
		"**Password:** §.":                        "hunter22",
		"my password is §, ok":                    "Tr0ub4dor",
		"密碼：§，請保密":                                "qwer1234",
		"postgres://me:§@host/db":                 "p@ss",
		"https://a.test/?token=§&page=2":          "1b4e28ba-2fa1-11d2-883f-0016d3cca427",
		"-H 'Authorization: Bearer §'":            "abcd.1234.efgh",
		"Authorization: Basic §":                  "dXNlcjpwYXNz",
		"https://hooks.slack.com/services/§":      "T0000/B0000/abcdefghijklmnop",
		"use §":                                   `sk\_live\_4eC39HqLyjWD`,
		"PRIVATE KEY-----\nMIIEvQIBADANBgkq\n§\n": "Ag==",
	} {
		masked := Masker{}.Text(strings.Replace(text, "§", value, 1))
		assert.Equal(t, strings.NewReplacer("§", Mask, "MIIEvQIBADANBgkq", Mask).Replace(text), masked)
		assert.Equal(t, masked, Masker{}.Text(masked))
	}
}

func TestOrdinaryTextAndCodeStay(t *testing.T) {
	for _, text := range []string{
		"The key: simplicity. A token is a unit. The password is required. Basic understanding of Bearer authentication.",
		"from huggingface_hub import hf_hub_download; npm_package_version; risk-free-interest-rate-2024; sk-learn-compatible",
		`api_key = os.environ["OPENAI_API_KEY"]; password: string; secret = load_secret(); API_KEY=$KEY; token: <YOUR_TOKEN>; apiKey: config.apiKey`,
		`{"key": "user_name", "max_tokens": 4096, "api_key": "your-api-key"}`,
		"src/main/java/com/example/AbstractSingletonProxyFactoryBean2.java TestApprovalSurvivesRestartOfTheRuntime",
		"https://github.com/golang/go/commit/9887ce2ce4aac0920cce28a4c0335d7deef1cbce https://a.test:8080/@me",
		"1b4e28ba-2fa1-11d2-883f-0016d3cca427 3.14159265358979323846264338327950288419716939937510 " + strings.Repeat("-", 80),
		"A file begins with -----BEGIN PRIVATE KEY----- and then base64. 密碼是什麼？",
	} {
		assert.Equal(t, text, Masker{}.Text(text))
	}
}

func TestHeldValuesAreMaskedWhateverTheyLookLike(t *testing.T) {
	m := Holding("open sesame\n", "none", "")
	assert.Equal(t, "say "+Mask+"! none", m.Text("say open sesame! none"))
	assert.Equal(t, "say "+Mask+"…", m.Title("say open…"))
	assert.Equal(t, "Why is "+Mask+"…", m.Title("Why is q7Rt2ZkP0xLm4…"))
	assert.Equal(t, "Use postgres://me:"+Mask+"…", m.Title("Use postgres://me:swordf…"))
	assert.Equal(t, "On internationalisati…", m.Title("On internationalisati…"))
}

func TestCopyMasksAsTextDoesAcrossItsPieces(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for text.Len() < 2*pieceSize+3*margin {
		text.WriteString([]string{"password: a1" + drawn(r, base62, 8), drawn(r, base62, 40+r.IntN(200)), "open sesame", "文字"}[r.IntN(4)] + " ")
	}
	m := Holding("open sesame")
	var copied strings.Builder
	require.NoError(t, m.Copy(&copied, iotest.HalfReader(strings.NewReader(text.String()))))
	assert.True(t, m.Text(text.String()) == copied.String())
}

func FuzzMasking(f *testing.F) {
	f.Add("密碼是 `a1b2c3d4` %3Dsk-0123456789abcdef PRIVATE KEY-----\nMIIEvQIBADANBgkq a://b:c@d eyJ0123456789.abcd")
	f.Fuzz(func(t *testing.T, text string) {
		m := Holding("sesame")
		masked := m.Text(text)
		require.NotContains(t, masked, "sesame")
		require.True(t, utf8.ValidString(masked) || !utf8.ValidString(text))
		var copied strings.Builder
		require.NoError(t, m.Copy(&copied, strings.NewReader(text)))
		require.Equal(t, masked, copied.String())
	})
}

func TestAPasswordMayHoldAnyMarkAndStandInAnySetting(t *testing.T) {
	places := []string{
		"SECRET_KEY = '§'", `{"password": "§"}`, `password="§"`, "DB_PASSWORD=§\nPORT=80", `apiKey: "§"`, "SECRET_KEY_BASE=§", "define('DB_PASSWORD', '§');",
		"<password>§</password>", "curl -s -u admin:§ https://a.test", "mysql -u root -p§ app", "run --api-key § --fast", "sshpass -p '§' ssh a",
		"- name: DB_PASSWORD\n  value: §", "CREATE USER a IDENTIFIED BY '§';", "password: §",
	}
	for _, value := range []string{
		"django-insecure-k2(x8!q@7v#m$9z&w^3n)b5c*e1r+t4y_u6i-o0p=a8s%d2f", "Tr0ub4dor(3)x9", "P<ssw0rd99x", "$ecr3tP4ssw0rd!", "%Xk9mQ2vL7pR4",
		"Xk9;mQ2&vL7,pR4", "/k9Xq2Lm8Vb4Nc7Rt1Yw", "8f14e45fceea167a5a36dedd", "{x7Kq9Lm2", "[9xKq7Lm2", "~x7Kq9Lm2", ".x7Kq9Lm2",
	} {
		for _, place := range places {
			assert.Equal(t, strings.Replace(place, "§", Mask, 1), Masker{}.Text(strings.Replace(place, "§", value, 1)))
		}
	}
	for place, value := range map[string]string{
		"postgres://app:§@db.example.com/x": "p4ss(w0rd)", "Authorization: Token §": "9944b09199c62bcf9418ad84", "MYSQL_ROOT_PASSWORD: §\n": "rootpassword",
		"db:\n  password: §\n": "swordfish", "DB_PASSWORD=§": "p4ss(w0rd)1", `"password": "§"`: `a1\"b2c3`, "Server=a;Password=§;User Id=b": "Xk9mQ2",
		"https://docs.google.com/document/d/§": "1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit",
	} {
		assert.Equal(t, strings.Replace(place, "§", Mask, 1), Masker{}.Text(strings.Replace(place, "§", value, 1)))
	}
}

func TestWhatOnlyStandsForASecretStays(t *testing.T) {
	for text := range strings.Lines(`const token = lexer.next2Token
cacheKey = "user-profile-v2-2024"
secret: base64
DB_PASSWORD=${DB_PASSWORD} API_KEY=$(cat key) DB_PASSWORD=%DB_PASSWORD% password: "{{ vault_password }}" password=$password
password = b64decode(raw); password: Option<String>, API_KEY=os.getenv("KEY"), secret = secrets[0]; password = getpass.getpass()
PRIVATE_KEY=/etc/ssl/private/site.key PASSWORD_FILE=/run/secrets/db PASSWORD_MIN_LENGTH=12 SECRET_NAME=production
Use the --password option, or --api-key <KEY>. mysql -u root -p app; curl -u "$USER:$PASS" a.test; fields("password", "username")
DB_PASSWORD: required
<password>${env.PASSWORD}</password> Authorization: Token missing`) {
		assert.Equal(t, text, Masker{}.Text(text))
	}
}
