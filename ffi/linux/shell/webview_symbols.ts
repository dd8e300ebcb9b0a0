/** What the viewer's window uses of GTK 3, the libraries under it, and WebKitGTK. */

export const GTK = {
  gtk_init_check: { parameters: ["pointer", "pointer"], result: "i32" },
  gtk_window_new: { parameters: ["u32"], result: "pointer" },
  gtk_window_set_title: { parameters: ["pointer", "buffer"], result: "void" },
  gtk_window_set_icon_from_file: { parameters: ["pointer", "buffer", "pointer"], result: "i32" },
  gtk_window_is_active: { parameters: ["pointer"], result: "i32" },
  gtk_window_present_with_time: { parameters: ["pointer", "u32"], result: "void" },
  gtk_widget_get_window: { parameters: ["pointer"], result: "pointer" },
  g_type_name_from_instance: { parameters: ["pointer"], result: "pointer" },
  gdk_x11_get_server_time: { parameters: ["pointer"], result: "u32", optional: true },
  gtk_window_set_default_size: { parameters: ["pointer", "i32", "i32"], result: "void" },
  gtk_window_present: { parameters: ["pointer"], result: "void" },
  gtk_settings_get_default: { parameters: [], result: "pointer" },
  gtk_settings_set_long_property: { parameters: ["pointer", "buffer", "isize", "buffer"], result: "void" },
  g_settings_schema_source_get_default: { parameters: [], result: "pointer" },
  g_settings_schema_source_lookup: { parameters: ["pointer", "buffer", "i32"], result: "pointer" },
  g_settings_schema_has_key: { parameters: ["pointer", "buffer"], result: "i32" },
  g_settings_new: { parameters: ["buffer"], result: "pointer" },
  g_settings_get_string: { parameters: ["pointer", "buffer"], result: "pointer" },
  gtk_container_add: { parameters: ["pointer", "pointer"], result: "void" },
  gtk_widget_show_all: { parameters: ["pointer"], result: "void" },
  gtk_widget_hide: { parameters: ["pointer"], result: "void" },
  gtk_widget_grab_focus: { parameters: ["pointer"], result: "void" },
  gtk_widget_destroy: { parameters: ["pointer"], result: "void" },
} as const satisfies Deno.ForeignLibraryInterface;

export const WEBKIT = {
  webkit_web_context_new_ephemeral: { parameters: [], result: "pointer" },
  webkit_web_context_set_cache_model: { parameters: ["pointer", "u32"], result: "void" },
  webkit_web_context_get_website_data_manager: { parameters: ["pointer"], result: "pointer" },
  webkit_website_data_manager_set_network_proxy_settings: { parameters: ["pointer", "u32", "pointer"], result: "void" },
  webkit_web_view_new_with_context: { parameters: ["pointer"], result: "pointer" },
  webkit_web_view_get_settings: { parameters: ["pointer"], result: "pointer" },
  webkit_web_view_load_uri: { parameters: ["pointer", "buffer"], result: "void" },
  webkit_settings_set_hardware_acceleration_policy: { parameters: ["pointer", "u32"], result: "void" },
  webkit_navigation_policy_decision_get_navigation_action: { parameters: ["pointer"], result: "pointer" },
  webkit_navigation_action_get_request: { parameters: ["pointer"], result: "pointer" },
  webkit_uri_request_get_uri: { parameters: ["pointer"], result: "pointer" },
  webkit_policy_decision_ignore: { parameters: ["pointer"], result: "void" },
  webkit_hit_test_result_context_is_editable: { parameters: ["pointer"], result: "i32" },
  webkit_hit_test_result_context_is_selection: { parameters: ["pointer"], result: "i32" },
} as const satisfies Deno.ForeignLibraryInterface;

export const ENUMS = {
  GTK_WINDOW_TOPLEVEL: 0,
  WEBKIT_CACHE_MODEL_DOCUMENT_VIEWER: 0,
  WEBKIT_NETWORK_PROXY_MODE_NO_PROXY: 1,
  WEBKIT_HARDWARE_ACCELERATION_POLICY_NEVER: 2,
  WEBKIT_POLICY_DECISION_TYPE_NAVIGATION_ACTION: 0,
  WEBKIT_POLICY_DECISION_TYPE_RESPONSE: 2,
} as const;
