const start = async () => {
  Object.assign(settings, await ask("hello"));
  for (const list of document.querySelectorAll(".variants")) list.append(...settings.variants.map(({ name }) => new Option(name)));
  byId("filter-ending").append(...settings.endings.map((name) => new Option(name)));
  field("my-name").value = field("filter-player").value = settings.player ?? "";
  await restoreDraft();
};

bindKeys({ "?": () => openDialog("help-dialog") });
start();
