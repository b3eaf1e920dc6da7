"use strict";(()=>{var e=setTimeout.bind(window),n=clearTimeout.bind(window),o=performance.now.bind(performance),t=Date.now,{parse:s,stringify:r}=JSON;var i=navigator.sendBeacon.bind(navigator);})();
