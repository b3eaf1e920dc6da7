// Counts Angular's change detections. The component logs in each, which gives the page script work in the app's zone.
import "@angular/compiler";
import { Component } from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";

window.checks = 0;
window.tasks = [];

class Counter {
  count = 0;
  ngDoCheck() {
    console.log("check", ++window.checks);
  }
  add() {
    this.count++;
    fetch("/api/count");
  }
}
Component({ selector: "app-counter", template: `<button (click)="add()">Add</button><p>Count {{ count }}</p>` })(Counter);

// Notes each task that is scheduled in the zone of Angular.
const scheduleTask = Zone.prototype.scheduleTask;
Zone.prototype.scheduleTask = function (task) {
  if (this.get("isAngularZone")) window.tasks.push(task.source);
  return scheduleTask.call(this, task);
};

bootstrapApplication(Counter).then(() => (window.started = true));
