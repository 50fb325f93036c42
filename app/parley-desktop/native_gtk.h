#include <stdlib.h>
#include <webkit2/webkit2.h>

// start_toolkit fails when there is no display. The languages are separated by commas.
gboolean start_toolkit(const char *program_name, const char *languages);

// adopt_next_window takes charge of the window that Wails is about to make, before it shows.
void adopt_next_window(GdkRectangle bounds, gboolean maximised);

// set_dark reports whether the result is dark, which the GTK theme may be by itself.
gboolean set_dark(gboolean wanted);

// watch_drags passes on the addresses in each drag that comes over the view.
void watch_drags(GtkWidget *view);

// These may be called from any thread.
void read_clipboard_soon(void);
void set_dark_soon(gboolean wanted);
void raise_window_soon(void);
