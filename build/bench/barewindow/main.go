//go:build linux && desktop

// Command barewindow shows a loopback address in a plain WebKitGTK window, as
// soon as its server answers. It has Parley's size and graphics settings.
package main

/*
#cgo pkg-config: gtk+-3.0 webkit2gtk-4.1
#include <webkit2/webkit2.h>

static WebKitWebView *open_window(void) {
	gtk_init(NULL, NULL);
	GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL);
	gtk_window_set_default_size(GTK_WINDOW(window), 1100, 760);
	WebKitWebView *view = WEBKIT_WEB_VIEW(webkit_web_view_new());
	webkit_settings_set_hardware_acceleration_policy(
		webkit_web_view_get_settings(view), WEBKIT_HARDWARE_ACCELERATION_POLICY_NEVER);
	gtk_container_add(GTK_CONTAINER(window), GTK_WIDGET(view));
	gtk_widget_show_all(window);
	return view;
}
*/
import "C"

import (
	"log"
	"net/http"
	"os"
	"runtime"
	"time"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("Usage: barewindow URL")
	}
	runtime.LockOSThread()
	view := C.open_window()
	for !answers(os.Args[1]) {
		time.Sleep(10 * time.Millisecond)
	}
	C.webkit_web_view_load_uri(view, C.CString(os.Args[1]))
	C.gtk_main()
}

// answers gives up soon, because a server may never answer a request that came while it started.
func answers(url string) bool {
	response, err := (&http.Client{Timeout: 250 * time.Millisecond}).Get(url)
	return err == nil && response.Body.Close() == nil
}
