package page

// words has each page's title and text, the labels, and the problems under their fault codes.
var words = map[string]struct{ english, chinese string }{
	"signIn.title":    {"Sign in to Parley", "登入 Parley"},
	"signIn.help":     {"No password yet, or forgotten it? Ask an administrator for a link. The owner of this machine gets one from “parley account link”.", "還沒有密碼，或是忘記了？請向管理者索取連結。這台電腦的擁有者可以執行「parley account link」取得。"},
	"opening.title":   {"Opening your link…", "正在開啟連結…"},
	"opening.script":  {"This link needs JavaScript. Allow it for this site, and open the link again.", "這個連結需要 JavaScript。請允許這個網站執行後，再開啟一次。"},
	"password.title":  {"Set your password", "設定密碼"},
	"password.text":   {"You will sign in to Parley with this name and password.", "之後請用這個名稱和密碼登入 Parley。"},
	"password.help":   {"At least 12 characters. A few words in a row work well.", "至少 12 個字元，用幾個詞串成一句就很好記。"},
	"phone.title":     {"Sign in on this device", "在這部裝置登入"},
	"phone.text":      {"It stays signed in until you sign it out in Settings → Account.", "登入後會保持登入，可隨時到「設定 → 帳號」登出。"},
	"spent.title":     {"This link no longer works", "這個連結已失效"},
	"spent.text":      {"It has been used, has expired, or was not copied whole. Ask for a new one, or sign in if you have a password.", "連結可能已經用過、過期，或是沒有複製完整。請索取新的連結；已有密碼的話可以直接登入。"},
	"wrongHost.title": {"Parley is not at this address", "Parley 不在這個網址"},
	"wrongHost.text":  {"Open the address that Parley shows in Settings → Serving, or printed when it started. A reverse proxy must pass on the browser’s Host header.", "請開啟「設定 → 對外服務」顯示的、或啟動時印出的網址。若使用反向代理，必須原樣轉送瀏覽器的 Host 標頭。"},
	"refused.title":   {"That request was refused", "這個要求遭到拒絕"},
	"refused.text":    {"It came from another site, or was too large. Open Parley itself, and try again there.", "要求來自其他網站，或是內容過大。請直接開啟 Parley 再試一次。"},
	"notFound.title":  {"There is no such page", "找不到這個頁面"},
	"notFound.text":   {"Check the address, or go back to your conversations.", "請檢查網址，或回到你的對話。"},

	"name":        {"Name", "名稱"},
	"secret":      {"Password", "密碼"},
	"newSecret":   {"New password", "新密碼"},
	"again":       {"New password, again", "再輸入一次新密碼"},
	"enter":       {"Sign in", "登入"},
	"setAndEnter": {"Set password and sign in", "設定密碼並登入"},
	"open":        {"Open Parley", "開啟 Parley"},

	"wrong_password": {"That name and password do not match. Check both, and try again.", "名稱或密碼不正確，請檢查後再試一次。"},
	"too_many_tries": {"There have been too many tries. Wait {seconds} seconds, then try again.", "嘗試次數過多，請等 {seconds} 秒後再試。"},
	"bad_password":   {"A password needs from {least} to {most} characters.", "密碼長度必須是 {least} 到 {most} 個字元。"},
	"mismatch":       {"The two passwords differ. Type them again.", "兩次輸入的密碼不同，請重新輸入。"},
	"bad_name":       {"That name is empty or too long. Choose another.", "名稱不能空白或過長，請換一個。"},
	"name_taken":     {"The name “{name}” is taken. Choose another.", "「{name}」已有人使用，請換一個名稱。"},
	"disk_full":      {"The server’s disk is full, so nothing was changed. Tell an administrator, then try again.", "伺服器的磁碟已滿，因此沒有任何變更。請通知管理者後再試一次。"},
	"failed":         {"Something went wrong, and nothing was changed. Try again; if it persists, tell an administrator.", "發生錯誤，沒有任何變更。請再試一次；若持續發生，請通知管理者。"},
}
