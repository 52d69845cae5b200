import{a as o,b as r}from"./large.images.js";import"./large.cells.js";import"./start.js";import"./main.js";export{o as fits,r as mount};
