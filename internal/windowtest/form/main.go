//go:build linux && desktop

// Command form shows a window of 400×300 with a text field at the top, and
// below it a password field if asked. It logs what it gets.
//
//	form TITLE CLASS COLOUR LOG [password]
package main

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

extern void onEvent(GdkEvent *, gpointer);
extern void onChange(GtkEntry *, char *);
extern void onEnter(GtkEntry *, GtkWindow *);
extern gboolean onDraw(GtkWidget *, cairo_t *, char *);
*/
import "C"

import (
	"log"
	"os"
	"runtime"
	"unsafe"
)

var events = log.New(os.Stderr, "", 0)

func main() {
	runtime.LockOSThread()
	title, class, colour := C.CString(os.Args[1]), C.CString(os.Args[2]), C.CString(os.Args[3])
	file, err := os.Create(os.Args[4])
	if err != nil {
		log.Fatal(err)
	}
	events.SetOutput(file)
	C.gtk_init(nil, nil)
	C.gdk_set_program_class(class)
	C.gdk_event_handler_set(C.GdkEventFunc(C.onEvent), nil, nil)

	window, board := C.gtk_window_new(C.GTK_WINDOW_TOPLEVEL), C.gtk_fixed_new()
	C.gtk_window_set_title(as[C.GtkWindow](window), title)
	C.gtk_window_set_default_size(as[C.GtkWindow](window), 400, 300)
	C.gtk_window_move(as[C.GtkWindow](window), 100, 100)
	C.gtk_widget_add_events(window, C.GDK_BUTTON_PRESS_MASK|C.GDK_SCROLL_MASK)
	connect(board, "draw", C.onDraw, colour)
	connect(addField(board, "text", 20), "activate", C.onEnter, window)
	if len(os.Args) > 5 {
		C.gtk_entry_set_visibility(as[C.GtkEntry](addField(board, "password", 70)), C.FALSE)
	}
	C.gtk_container_add(as[C.GtkContainer](window), board)
	C.gtk_widget_show_all(window)
	C.gtk_main()
}

// as stands for GTK's casting macros, which cgo cannot call.
func as[To, From any](object *From) *To { return (*To)(unsafe.Pointer(object)) }

func connect[Data any](widget *C.GtkWidget, signal string, handler unsafe.Pointer, data *Data) {
	C.g_signal_connect_data(C.gpointer(widget), C.CString(signal), C.GCallback(handler), C.gpointer(unsafe.Pointer(data)), nil, 0)
}

func addField(board *C.GtkWidget, name string, y C.gint) *C.GtkWidget {
	field := C.gtk_entry_new()
	connect(field, "changed", C.onChange, C.CString(name))
	C.gtk_fixed_put(as[C.GtkFixed](board), field, 20, y)
	return field
}

//export onEvent
func onEvent(event *C.GdkEvent, _ C.gpointer) {
	key, button := as[C.GdkEventKey](event), as[C.GdkEventButton](event)
	switch C.gdk_event_get_event_type(event) {
	case C.GDK_KEY_PRESS:
		events.Println("down", C.GoString(C.gdk_keyval_name(key.keyval)))
	case C.GDK_KEY_RELEASE:
		events.Println("up", C.GoString(C.gdk_keyval_name(key.keyval)))
	case C.GDK_BUTTON_PRESS:
		events.Printf("click %d %.0f,%.0f", button.button, button.x, button.y)
	case C.GDK_2BUTTON_PRESS:
		events.Printf("double %d %.0f,%.0f", button.button, button.x, button.y)
	case C.GDK_SCROLL:
		events.Println("scroll", as[C.GdkEventScroll](event).direction)
	}
	C.gtk_main_do_event(event)
}

//export onChange
func onChange(field *C.GtkEntry, name *C.char) {
	events.Printf("%s=%s", C.GoString(name), C.GoString(C.gtk_entry_get_text(field)))
}

// onEnter makes the text the title, as going to another page does in a browser.
//
//export onEnter
func onEnter(field *C.GtkEntry, window *C.GtkWindow) {
	C.gtk_window_set_title(window, C.gtk_entry_get_text(field))
}

//export onDraw
func onDraw(_ *C.GtkWidget, canvas *C.cairo_t, colour *C.char) C.gboolean {
	var parsed C.GdkRGBA
	C.gdk_rgba_parse(&parsed, colour)
	C.gdk_cairo_set_source_rgba(canvas, &parsed)
	C.cairo_paint(canvas)
	return C.FALSE
}
