const { schema, csrf } = document.getElementById("api-docs").dataset;
document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
SwaggerUIBundle({
  url: schema,
  dom_id: "#api-docs",
  deepLinking: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  // "Try it out" then works for whoever is logged in, without a token.
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": csrf } }),
});
