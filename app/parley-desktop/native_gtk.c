//go:build linux && desktop

#include "_cgo_export.h"

#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

#define HOME_PAGE "wails://wails/"
#define SETTLE_MS 200

static GtkWindow *window;
static GdkRectangle first_bounds;
static GdkPoint last_place;
static gboolean first_maximised;
static gboolean configured_dark;
static guint settle_timer;

// WebKit's caret never stops blinking, and each blink is a repaint. Turning blinking
// off makes WebKit check on it every frame, so the blink is made endless instead.
static void hold_caret_steady(void) {
  g_object_set(gtk_settings_get_default(), "gtk-cursor-blink", TRUE, "gtk-cursor-blink-time", G_MAXINT, NULL);
}

gboolean start_toolkit(const char *program_name, const char *languages) {
  g_set_prgname(program_name);
  if (!gtk_init_check(NULL, NULL)) return FALSE;
  g_object_get(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", &configured_dark, NULL);
  hold_caret_steady();
  if (*languages) {
    g_auto(GStrv) list = g_strsplit(languages, ",", -1);
    webkit_web_context_set_preferred_languages(webkit_web_context_get_default(), (const char *const *)list);
  }
  return TRUE;
}

gboolean set_dark(gboolean wanted) {
  GtkSettings *settings = gtk_settings_get_default();
  g_autofree char *theme = NULL;
  gboolean was_dark, dark = wanted || configured_dark;
  g_object_get(settings, "gtk-theme-name", &theme, "gtk-application-prefer-dark-theme", &was_dark, NULL);
  // Setting it reloads the theme even when nothing changes.
  if (dark != was_dark) g_object_set(settings, "gtk-application-prefer-dark-theme", dark, NULL);
  const char *name = g_getenv("GTK_THEME") ? g_getenv("GTK_THEME") : theme;
  return dark || (name && g_regex_match_simple("[-:]dark$", name, G_REGEX_CASELESS, 0));
}

static gboolean change_dark(gpointer wanted) {
  darkModeChanged(set_dark(GPOINTER_TO_INT(wanted)));
  return G_SOURCE_REMOVE;
}

void set_dark_soon(gboolean wanted) { g_idle_add(change_dark, GINT_TO_POINTER(wanted)); }

static gboolean raise_window(gpointer unused) {
  // A window that was hidden comes back where it was, not where the window manager puts new ones.
  if (!gtk_widget_get_visible(GTK_WIDGET(window))) gtk_window_move(window, last_place.x, last_place.y);
  guint32 now = GDK_CURRENT_TIME;
#ifdef GDK_WINDOWING_X11
  // With the time of its last key press, the window manager would take this for focus stealing.
  GdkWindow *surface = gtk_widget_get_window(GTK_WIDGET(window));
  if (GDK_IS_X11_WINDOW(surface)) now = gdk_x11_get_server_time(surface);
#endif
  gtk_window_present_with_time(window, now);
  return G_SOURCE_REMOVE;
}

void raise_window_soon(void) { g_idle_add(raise_window, NULL); }

static gboolean report_settled(gpointer unused) {
  settle_timer = 0;
  windowSettled();
  return G_SOURCE_REMOVE;
}

// Size and state arrive as separate events, so neither is read until both have stopped.
static gboolean on_moved(GtkWidget *widget, GdkEvent *event, gpointer unused) {
  if (event->type == GDK_CONFIGURE && gtk_widget_get_mapped(widget))
    gtk_window_get_position(window, &last_place.x, &last_place.y);
  if (settle_timer) g_source_remove(settle_timer);
  settle_timer = g_timeout_add(SETTLE_MS, report_settled, NULL);
  return GDK_EVENT_PROPAGATE;
}

static gboolean allow_only_home(WebKitWebView *view, WebKitPolicyDecision *decision, WebKitPolicyDecisionType type,
                                gpointer unused) {
  if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
  WebKitNavigationAction *action =
      webkit_navigation_policy_decision_get_navigation_action(WEBKIT_NAVIGATION_POLICY_DECISION(decision));
  const char *uri = webkit_uri_request_get_uri(webkit_navigation_action_get_request(action));
  gboolean is_home = g_str_equal(uri, HOME_PAGE) || g_str_has_prefix(uri, HOME_PAGE "#");
  if (is_home && type == WEBKIT_POLICY_DECISION_TYPE_NAVIGATION_ACTION) return FALSE;
  webkit_policy_decision_ignore(decision);
  return TRUE;
}

static gboolean leaves_page(WebKitContextMenuAction action) {
  switch (action) {
    case WEBKIT_CONTEXT_MENU_ACTION_OPEN_LINK:
    case WEBKIT_CONTEXT_MENU_ACTION_OPEN_LINK_IN_NEW_WINDOW:
    case WEBKIT_CONTEXT_MENU_ACTION_DOWNLOAD_LINK_TO_DISK:
    case WEBKIT_CONTEXT_MENU_ACTION_OPEN_IMAGE_IN_NEW_WINDOW:
    case WEBKIT_CONTEXT_MENU_ACTION_DOWNLOAD_IMAGE_TO_DISK:
    case WEBKIT_CONTEXT_MENU_ACTION_GO_BACK:
    case WEBKIT_CONTEXT_MENU_ACTION_GO_FORWARD:
    case WEBKIT_CONTEXT_MENU_ACTION_STOP:
    case WEBKIT_CONTEXT_MENU_ACTION_RELOAD:
      return TRUE;
    default:
      return FALSE;
  }
}

static gboolean trim_context_menu(WebKitWebView *view, WebKitContextMenu *menu, GdkEvent *event,
                                  WebKitHitTestResult *hit, gpointer unused) {
  for (guint i = webkit_context_menu_get_n_items(menu); i-- > 0;) {
    WebKitContextMenuItem *item = webkit_context_menu_get_item_at_position(menu, i);
    if (leaves_page(webkit_context_menu_item_get_stock_action(item))) webkit_context_menu_remove(menu, item);
  }
  return FALSE;
}

static gboolean load_home(gpointer view) {
  webkit_web_view_load_uri(view, HOME_PAGE);
  return G_SOURCE_REMOVE;
}

// The pause keeps a page that crashes as it loads from taking a whole core.
static void reload_after_crash(WebKitWebView *view, WebKitWebProcessTerminationReason reason, gpointer unused) {
  g_timeout_add(1000, load_home, view);
}

// Wails queues a move to the middle of the screen, which is the one idle call that has the window as its data.
static gboolean cancel_centring(gpointer unused) {
  g_idle_remove_by_data(window);
  return G_SOURCE_REMOVE;
}

// Wails hands out no widget, so this watches for the webview being put into its window.
static gboolean on_hierarchy_changed(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer unused) {
  GtkWidget *view = g_value_get_object(values);
  if (!WEBKIT_IS_WEB_VIEW(view) || !GTK_IS_WINDOW(gtk_widget_get_toplevel(view))) return TRUE;
  window = GTK_WINDOW(gtk_widget_get_toplevel(view));

  gtk_window_set_default_size(window, first_bounds.width, first_bounds.height);
  gtk_window_move(window, first_bounds.x, first_bounds.y);
  if (first_maximised) gtk_window_maximize(window);
  g_idle_add_full(G_PRIORITY_HIGH, cancel_centring, NULL, NULL);

  g_signal_connect(window, "configure-event", G_CALLBACK(on_moved), NULL);
  g_signal_connect(window, "window-state-event", G_CALLBACK(on_moved), NULL);
  g_signal_connect(view, "decide-policy", G_CALLBACK(allow_only_home), NULL);
  g_signal_connect(view, "context-menu", G_CALLBACK(trim_context_menu), NULL);
  g_signal_connect(view, "web-process-terminated", G_CALLBACK(reload_after_crash), NULL);
  watch_drags(view);
  return FALSE;
}

void adopt_next_window(GdkRectangle bounds, gboolean maximised) {
  first_bounds = bounds;
  first_maximised = maximised;
  g_type_class_ref(GTK_TYPE_WIDGET);
  g_signal_add_emission_hook(g_signal_lookup("hierarchy-changed", GTK_TYPE_WIDGET), 0, on_hierarchy_changed, NULL, NULL);
}
