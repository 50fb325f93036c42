//go:build linux && desktop

#include "_cgo_export.h"

static void on_drag_data(GtkWidget *view, GdkDragContext *drag, gint x, gint y, GtkSelectionData *data, guint kind,
                         guint time, gpointer unused) {
  g_auto(GStrv) uris = gtk_selection_data_get_uris(data);
  if (!uris) return;
  g_autofree char *lines = g_strjoinv("\n", uris);
  filesDragged(lines);
}

void watch_drags(GtkWidget *view) { g_signal_connect(view, "drag-data-received", G_CALLBACK(on_drag_data), NULL); }

static gboolean read_clipboard(gpointer unused) {
  GtkClipboard *clipboard = gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
  g_auto(GStrv) uris = gtk_clipboard_wait_is_uris_available(clipboard) ? gtk_clipboard_wait_for_uris(clipboard) : NULL;
  g_autofree char *lines = uris ? g_strjoinv("\n", uris) : g_strdup("");
  g_autoptr(GtkSelectionData) picture = NULL;
  GdkAtom *offered = NULL;
  gint count = 0;
  gtk_clipboard_wait_for_targets(clipboard, &offered, &count);
  // A picture stays as its program wrote it, so that only a worker ever decodes it.
  const char *types[] = {"image/png", "image/jpeg", "image/webp", "image/tiff", "image/bmp", "image/gif"};
  for (guint t = 0; t < G_N_ELEMENTS(types) && !picture; t++)
    for (gint i = 0; i < count && !picture; i++)
      if (offered[i] == gdk_atom_intern_static_string(types[t])) picture = gtk_clipboard_wait_for_contents(clipboard, offered[i]);
  g_free(offered);
  clipboardRead(lines, picture ? (void *)gtk_selection_data_get_data(picture) : NULL,
                picture ? MAX(gtk_selection_data_get_length(picture), 0) : 0);
  return G_SOURCE_REMOVE;
}

void read_clipboard_soon(void) { g_idle_add(read_clipboard, NULL); }
