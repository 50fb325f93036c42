//go:build linux && desktop

// Command filesource stands in for a file manager. It copies the files that it is
// given to the clipboard, and shows a small window from which they can be dragged.
package main

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static GtkTargetEntry targets[] = {{"text/uri-list", 0, 0}, {"UTF8_STRING", 0, 1}, {"text/plain;charset=utf-8", 0, 1}};

static void give(GtkSelectionData *data, guint as_text, char *uris) {
	g_auto(GStrv) list = g_strsplit(uris, "\n", -1);
	if (as_text) gtk_selection_data_set_text(data, uris, -1);
	else gtk_selection_data_set_uris(data, list);
}

static void on_drag(GtkWidget *w, GdkDragContext *drag, GtkSelectionData *data, guint as_text, guint time, gpointer uris) {
	give(data, as_text, uris);
}

static void on_paste(GtkClipboard *clipboard, GtkSelectionData *data, guint as_text, gpointer uris) { give(data, as_text, uris); }

static void run(char *uris) {
	gtk_init(NULL, NULL);
	gtk_clipboard_set_with_data(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), targets, G_N_ELEMENTS(targets), on_paste, NULL, uris);
	GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *handle = gtk_event_box_new();
	gtk_window_set_title(GTK_WINDOW(window), "filesource");
	gtk_window_set_decorated(GTK_WINDOW(window), FALSE);
	gtk_window_set_keep_above(GTK_WINDOW(window), TRUE);
	gtk_window_set_accept_focus(GTK_WINDOW(window), FALSE);
	gtk_window_set_default_size(GTK_WINDOW(window), 40, 40);
	gtk_window_move(GTK_WINDOW(window), 0, 0);
	gtk_drag_source_set(handle, GDK_BUTTON1_MASK, targets, G_N_ELEMENTS(targets), GDK_ACTION_COPY);
	g_signal_connect(handle, "drag-data-get", G_CALLBACK(on_drag), uris);
	gtk_container_add(GTK_CONTAINER(window), handle);
	gtk_widget_show_all(window);
	gtk_main();
}
*/
import "C"

import (
	"net/url"
	"os"
	"runtime"
	"strings"
)

func main() {
	runtime.LockOSThread()
	var uris []string
	for _, path := range os.Args[1:] {
		uris = append(uris, (&url.URL{Scheme: "file", Path: path}).String())
	}
	C.run(C.CString(strings.Join(uris, "\n")))
}
