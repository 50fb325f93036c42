// form TITLE CLASS COLOUR LOG [password] shows a window of 400×300 with a text
// field at the top, and below it a password field if asked. It logs what it gets.
#include <gtk/gtk.h>

static FILE *out;

static void on_event(GdkEvent *e, gpointer unused) {
	if (e->type == GDK_KEY_PRESS || e->type == GDK_KEY_RELEASE)
		fprintf(out, "%s %s\n", e->type == GDK_KEY_PRESS ? "down" : "up", gdk_keyval_name(e->key.keyval));
	else if (e->type == GDK_BUTTON_PRESS || e->type == GDK_2BUTTON_PRESS)
		fprintf(out, "%s %d %.0f,%.0f\n", e->type == GDK_BUTTON_PRESS ? "click" : "double", e->button.button, e->button.x, e->button.y);
	else if (e->type == GDK_SCROLL)
		fprintf(out, "scroll %d\n", e->scroll.direction);
	gtk_main_do_event(e);
}

static void on_change(GtkEntry *field, gpointer name) { fprintf(out, "%s=%s\n", (char *)name, gtk_entry_get_text(field)); }

// Enter makes the text the title, as going to another page does in a browser.
static void on_enter(GtkEntry *field, gpointer window) { gtk_window_set_title(window, gtk_entry_get_text(field)); }

static gboolean paint(GtkWidget *widget, cairo_t *canvas, gpointer colour) {
	gdk_cairo_set_source_rgba(canvas, colour);
	cairo_paint(canvas);
	return FALSE;
}

static GtkWidget *add_field(GtkWidget *board, char *name, int y) {
	GtkWidget *field = gtk_entry_new();
	g_signal_connect(field, "changed", G_CALLBACK(on_change), name);
	gtk_fixed_put(GTK_FIXED(board), field, 20, y);
	return field;
}

int main(int count, char **args) {
	GdkRGBA colour;
	gtk_init(NULL, NULL);
	gdk_set_program_class(args[2]);
	gdk_rgba_parse(&colour, args[3]);
	out = fopen(args[4], "w");
	setlinebuf(out);
	gdk_event_handler_set(on_event, NULL, NULL);
	GtkWidget *window = gtk_window_new(GTK_WINDOW_TOPLEVEL), *board = gtk_fixed_new();
	gtk_window_set_title(GTK_WINDOW(window), args[1]);
	gtk_window_set_default_size(GTK_WINDOW(window), 400, 300);
	gtk_window_move(GTK_WINDOW(window), 100, 100);
	gtk_widget_add_events(window, GDK_BUTTON_PRESS_MASK | GDK_SCROLL_MASK);
	g_signal_connect(board, "draw", G_CALLBACK(paint), &colour);
	g_signal_connect(add_field(board, "text", 20), "activate", G_CALLBACK(on_enter), window);
	if (count > 5) gtk_entry_set_visibility(GTK_ENTRY(add_field(board, "password", 70)), FALSE);
	gtk_container_add(GTK_CONTAINER(window), board);
	gtk_widget_show_all(window);
	gtk_main();
}
